package kit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/pruning"
)

// number says how a model is acted on. Games set it, since samples do not show what a mistake costs.
// The kit has an option of the same name, whose value is added to it.
type number struct {
	Name string
	// Tuning starts from chess or shogi, and tries a step to either side.
	chess, shogi, step int
}

// numbers are in the order of a model's file, which starts with each decision's base and slope.
// The starts come from games in Weiss and YaneuraOu. A step costs those engines about 5 Elo.
// Chess's include games at 4+0.04, since numbers from very short games alone may lose in long ones.
func numbers() []number {
	return []number{
		{"Generate", -70, -175, 70}, {"GenerateSlope", 365, 290, 80},
		{"Rest", -290, -270, 70}, {"RestSlope", 188, 85, 50},
		{"Prune", -295, -355, 80}, {"PruneSlope", 190, 175, 60},
		{"Cut", 45, 10, 50}, {"Worsening", 45, 35, 40},
		{"Check", 260, -35, 110}, {"Threat", 210, 20, 110}, {"Promise", 75, 45, 30},
		{"Reduction", 80, 200, 60}, {"Trust", 42, 38, 22}, {"TrustSlope", 18, 36, 25}, {"Behind", 0, 15, 20},
		{"Margin", 15, 35, 25}, {"Sort", 400, 350, 100},
	}
}

const (
	optionPrefix = "Sentei"
	// mostSteps is how far an option may move its number.
	mostSteps = 8
	// tuningRate is fishtest's r_end. It suits starts that are about a step from the best, whatever the games' number.
	tuningRate = 0.006
)

// place returns where a model holds the ith number, if that belongs to a threshold.
func place(thresholds *[pruning.Decisions]pruning.Threshold, i int) *int {
	switch decisions := pruning.KitKind.Decisions(); {
	case i >= 2*len(decisions):
		return nil
	case i%2 == 0:
		return &thresholds[decisions[i/2]].Base
	default:
		return &thresholds[decisions[i/2]].Slope
	}
}

// starts returns a game's numbers before any tuning.
func starts(game string) (thresholds [pruning.Decisions]pruning.Threshold, others map[string]int) {
	others = map[string]int{}
	for i, n := range numbers() {
		start := n.chess
		if game == "shogi" {
			start = n.shogi
		}
		if at := place(&thresholds, i); at != nil {
			*at = start
		} else {
			others[n.Name] = start
		}
	}
	return thresholds, others
}

// TuningFile returns the parameter file that tunes the options for a model's numbers, on fishtest's schedule.
func TuningFile() (text []byte) {
	for _, n := range numbers() {
		text = fmt.Appendf(text, "%s%s, int, 0, %d, %d, %d, %v\n",
			optionPrefix, n.Name, -mostSteps*n.step, mostSteps*n.step, n.step, tuningRate)
	}
	return text
}

// IsNumber reports whether an option, in any case, adds to one of a model's numbers.
func IsNumber(option string) bool {
	return slices.ContainsFunc(numbers(), func(n number) bool { return strings.EqualFold(optionPrefix+n.Name, option) })
}

// Adjust changes a model that [Train] made, so that it acts as it did with one of those options at a value.
func Adjust(model *pruning.Model, option string, value int) error {
	i := slices.IndexFunc(numbers(), func(n number) bool { return optionPrefix+n.Name == option })
	if i < 0 || model.KitNumbers == nil {
		return fmt.Errorf("the model has no number for the option %s", option)
	}
	if at := place(&model.Thresholds, i); at != nil {
		*at += value
	} else {
		model.KitNumbers[numbers()[i].Name] += value
	}
	return nil
}

// AdjustAsTuned calls [Adjust] for each of the kit's options in a parameter file, such as a tuning leaves.
// It passes over the engine's own options.
func AdjustAsTuned(model *pruning.Model, path string) error {
	var names []string
	for _, n := range numbers() {
		names = append(names, optionPrefix+n.Name)
	}
	found := false
	_, err := spsa.ReadFile(path, func(p spsa.Param) error {
		name := strings.TrimPrefix(strings.ToLower(p.Name), "option.")
		if !strings.HasPrefix(name, strings.ToLower(optionPrefix)) {
			return nil
		}
		i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
		if i < 0 {
			return fmt.Errorf("a model has no number %q%s", p.Name, suggest.Hint(p.Name, names))
		}
		if most := mostSteps * numbers()[i].step; math.Abs(p.Start) > float64(most) {
			return fmt.Errorf("%s takes values from %d to %d", names[i], -most, most)
		}
		found = true
		return Adjust(model, names[i], int(math.Round(p.Start)))
	})
	if err == nil && !found {
		err = fmt.Errorf("%s holds none of the kit's options", path)
	}
	return err
}

// thresholdShift returns what the kit adds to a threshold at a sample, for the report.
// A sample keeps only the bin of its move's logit, so the middle of that bin stands for it.
func (b board) thresholdShift(schema *pruning.Schema, others map[string]int) func(pruning.Decision, []uint8) int {
	const cutAt, improvingAt, sketchAt, rankAt = 0, 1, 2, 3
	var at [4]int
	for i, name := range []string{cutAt: "cut", improvingAt: "improving", sketchAt: "sketch", rankAt: "rank"} {
		at[i] = schema.InputIndex(name)
	}
	edges := []int{b.Ordinary - pruning.Scale, b.Ordinary + pruning.Scale}
	if at[rankAt] >= 0 && len(schema.Inputs[at[rankAt]].Edges) > 0 {
		inner := schema.Inputs[at[rankAt]].Edges
		edges = slices.Concat([]int{inner[0] - pruning.Scale}, inner, []int{inner[len(inner)-1] + pruning.Scale})
	} else {
		at[rankAt] = -1
	}
	cut, worsening := others["Cut"], others["Worsening"]
	check, threat, promise := others["Check"], others["Threat"], others["Promise"]
	return func(d pruning.Decision, bins []uint8) int {
		// An input that never varied is missing, and is taken to be 0.
		var in [len(at)]int
		for i, input := range at {
			if input >= 0 {
				in[i] = int(bins[input])
			}
		}
		shift := ((2*in[cutAt]-1)*cut + (1-2*in[improvingAt])*worsening) * pruning.Scale / 100
		if d == pruning.Generate {
			return shift
		}
		bonus := (in[sketchAt]>>4&1*check + in[sketchAt]>>5*threat) * pruning.Scale / 100
		above := (edges[in[rankAt]]+edges[in[rankAt]+1])/2 - b.Ordinary + bonus
		return shift - promise*min(max(above, -4*pruning.Scale), 6*pruning.Scale)/100
	}
}
