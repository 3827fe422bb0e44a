package learn

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestFeatureLists(t *testing.T) {
	samples := plantedSamples(pruning.LearnedKind, 2000, 10)
	for _, c := range []struct{ list, features, inputs string }{
		{"", "checks margin order past", "depth gap index history check"},
		{"past order", "past order", "depth index history"},
		{"order order", "order", "depth index"},
		{"-margin -checks", "order past", "depth index history"},
		{"+spare*gap*check", "checks margin order past spare*gap*check", "spare depth gap index history check"},
		{"+gap*depth", "checks margin order past", "depth gap index history check"},
		{"-gap*depth", "checks order past", "depth index history check"},
		{"+past gap", "gap past", "depth gap history"},
		// Neither is known before the quiet moves are generated.
		{"checks past", "checks past depth", "depth history check"},
	} {
		model, _ := mustTrain(t, samples, Options{Features: strings.Fields(c.list)})
		var features, inputs []string
		for _, feature := range model.Features {
			features = append(features, feature.Name)
		}
		for _, input := range model.Inputs {
			inputs = append(inputs, input.Name)
		}
		if strings.Join(features, " ") != c.features || strings.Join(inputs, " ") != c.inputs {
			t.Errorf("%q gave features %v and inputs %v, want [%s] and [%s]", c.list, features, inputs, c.features,
				c.inputs)
		}
	}
}

func TestBadFeatureLists(t *testing.T) {
	schema := smallSchema(pruning.LearnedKind)
	for list, want := range map[string]string{
		"margn":                        `unknown feature "margn"; did you mean "margin"?`,
		"+depth*histroy":               `unknown input "histroy"; did you mean "history"?`,
		"zzzzzzzz":                     "the samples have check, checks, depth,",
		"gap*":                         `unknown input ""`,
		"+":                            `unknown feature ""`,
		"gap*gap":                      "with itself",
		"gap*depth*check*index":        "1 to 3 are possible",
		"-spare":                       "not in the list",
		"-checks -margin -order -past": "no feature is left",
	} {
		if err := (Options{Features: strings.Fields(list)}).Check(&schema); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q gave error %v, want one with %q", list, err, want)
		}
	}
}

func FuzzFeatureList(f *testing.F) {
	for _, seed := range []string{"margin,order", "+gap*check,-past", " - , *", "checks"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		schema := smallSchema(pruning.LearnedKind)
		chosen, err := chooseFeatures(&schema, strings.Split(list, ","))
		if err != nil {
			return
		}
		if layouts, err := chosen.Layouts(); err != nil || len(informing(layouts, pruning.Generate)) == 0 {
			t.Errorf("%q gave the unusable features %v: %v", list, chosen.Features, err)
		}
	})
}
