package learn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// chooseFeatures returns the schema with the features that the entries of
// [Options.Features] ask for. Its inputs stay, so its layouts fit the samples.
func chooseFeatures(schema *pruning.Schema, entries []string) (*pruning.Schema, error) {
	var listed, edits []string
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); strings.HasPrefix(entry, "+") || strings.HasPrefix(entry, "-") {
			edits = append(edits, entry)
		} else {
			listed = append(listed, "+"+entry)
		}
	}
	chosen := *schema
	chosen.Features = nil
	if len(listed) == 0 {
		chosen.Features = slices.Clone(schema.Features)
	}
	for _, edit := range append(listed, edits...) {
		feature, err := findFeature(schema, strings.TrimSpace(edit[1:]))
		if err != nil {
			return nil, err
		}
		same := func(other pruning.Feature) bool { return sameInputs(feature, other) }
		switch present := slices.ContainsFunc(chosen.Features, same); {
		case edit[0] == '-' && !present:
			return nil, fmt.Errorf("feature %q cannot be removed, since it is not in the list", feature.Name)
		case edit[0] == '-':
			chosen.Features = slices.DeleteFunc(chosen.Features, same)
		case !present:
			chosen.Features = append(chosen.Features, feature)
		}
	}
	if len(chosen.Features) == 0 {
		return nil, errors.New("no feature is left to train on")
	}
	return &chosen, ensureInformed(&chosen)
}

// findFeature returns the feature of that name, or else a cross of inputs.
func findFeature(schema *pruning.Schema, name string) (pruning.Feature, error) {
	var features, inputs []string
	for _, feature := range schema.Features {
		if feature.Name == name {
			return feature, nil
		}
		features = append(features, feature.Name)
	}
	for _, input := range schema.Inputs {
		inputs = append(inputs, input.Name)
	}
	parts := strings.Split(name, "*")
	for i := range parts {
		// A CSV's columns may be spelled as in its header.
		if parts[i] = strings.TrimSpace(parts[i]); schema.Kind.External() {
			parts[i] = samplecsv.Name(parts[i])
		}
		switch known := slices.Contains(inputs, parts[i]); {
		case !known && len(parts) == 1:
			hint := hintOrList(parts[i], append(features, inputs...))
			return pruning.Feature{}, fmt.Errorf("unknown feature %q%s", name, hint)
		case !known:
			hint := hintOrList(parts[i], inputs)
			return pruning.Feature{}, fmt.Errorf("feature %q: unknown input %q%s", name, parts[i], hint)
		case slices.Contains(parts[:i], parts[i]):
			return pruning.Feature{}, fmt.Errorf("feature %q crosses %q with itself", name, parts[i])
		}
	}
	return pruning.Feature{Name: strings.Join(parts, "*"), Inputs: parts}, nil
}

func hintOrList(typed string, names []string) string {
	if hint := suggest.Hint(typed, names); hint != "" {
		return hint
	}
	return "; the samples have " + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

func sameInputs(a, b pruning.Feature) bool {
	return slices.Equal(slices.Sorted(slices.Values(a.Inputs)), slices.Sorted(slices.Values(b.Inputs)))
}

// ensureInformed checks the schema, and adds a table by depth if some decision
// would otherwise have no table to hold its intercept.
func ensureInformed(schema *pruning.Schema) error {
	layouts, err := schema.Layouts()
	if err != nil {
		return err
	}
	for _, d := range schema.Kind.Decisions() {
		if len(informing(layouts, d)) > 0 {
			continue
		}
		depth := schema.InputIndex(pruning.DepthInput)
		if depth < 0 || schema.Inputs[depth].Stage != pruning.PerNode {
			return fmt.Errorf("no feature is known when decision %q is made", d)
		}
		schema.Features = append(schema.Features, pruning.Cross(pruning.DepthInput, pruning.DepthInput))
		_, err := schema.Layouts()
		return err
	}
	return nil
}

// informing returns the numbers of the features that inform a decision.
func informing(layouts []pruning.Layout, d pruning.Decision) []int {
	var features []int
	for i, layout := range layouts {
		if layout.Informs(d) {
			features = append(features, i)
		}
	}
	return features
}

// usedInputs returns the inputs that the search must read for these features.
func usedInputs(schema *pruning.Schema) []pruning.Input {
	return slices.DeleteFunc(slices.Clone(schema.Inputs), func(in pruning.Input) bool {
		uses := func(feature pruning.Feature) bool { return slices.Contains(feature.Inputs, in.Name) }
		return in.Name != pruning.DepthInput && !slices.ContainsFunc(schema.Features, uses)
	})
}
