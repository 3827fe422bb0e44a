package pruning

import (
	"fmt"
	"math"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

// Threshold is the logit below which a decision is acted on, in hundredths:
// Base − Slope × ln depth, plus that depth's shift.
type Threshold struct {
	Base  int `json:"base"`
	Slope int `json:"slope"`
	// Shifts starts with depth 1. Greater depths than it holds have none.
	Shifts [8]int `json:"shifts,omitzero"`
}

// At returns the threshold at a remaining depth, in units of 1/Scale.
func (t Threshold) At(depth int) int {
	base := t.Base
	if depth >= 1 && depth <= len(t.Shifts) {
		base += t.Shifts[depth-1]
	}
	return (base*logUnit - t.Slope*fixedLog(depth)) * Scale / (100 * logUnit)
}

const logUnit = 1024

func fixedLog(n int) int { return int(math.Round(logUnit * math.Log(float64(max(n, 1))))) }

// The range of a threshold's slope starts at 0, and that of its base ends at Kind.HighestBase.
const (
	LowestBase   = -1200
	HighestSlope = 800
)

// HighestBase returns the highest base that a threshold of the kind may have. A class
// weight raises all of a model's logits, and the paper's model has a large one.
func (k Kind) HighestBase() int {
	if k == LearnedKind {
		return 400
	}
	return 1200
}

// externalSlope is the default slope of an external model's threshold.
const externalSlope = 100

// modelParams says which of a model's decisions are acted on, and when.
type modelParams struct {
	on         [Decisions]bool
	thresholds [Decisions]Threshold
}

// thresholdStep is the scale on which a tuning tries other bases and slopes.
const thresholdStep = 30

// bind returns the parameters of a kind of model, and sets them to their defaults.
func (m *modelParams) bind(kind Kind) (table param.Table) {
	var shifts param.Table
	for _, d := range kind.Decisions() {
		name, t := fmt.Sprintf("%s.%s", kind, d), &m.thresholds[d]
		base, slope := 0, 0
		if m.on[d] = true; kind == LearnedKind {
			base, slope = decisions[d].base, decisions[d].slope
			table.Declare(&m.on[d], name+" on", "let the learned model decide whether to "+d.Action())
			shifts.Declare(&t.Shifts, fmt.Sprintf("shift.%s 0 -800:800 30", d),
				"hundredths of a logit added to the threshold of "+name+" at depth")
		} else if kind.External() && !kind.Orders() {
			slope = externalSlope
		}
		table.Declare(&t.Base, fmt.Sprintf("%s.base %d %d:%d %d", name, base, LowestBase, kind.HighestBase(),
			thresholdStep),
			"the logit, in hundredths, below which the model chooses at depth 1 to "+d.Action())
		table.Declare(&t.Slope, fmt.Sprintf("%s.slope %d 0:%d %d", name, slope, HighestSlope, thresholdStep),
			"what the threshold "+name+".base falls by per unit of ln depth")
	}
	return append(table, shifts...)
}

// CheckThresholds refuses thresholds that a search would refuse to load.
func CheckThresholds(kind Kind, thresholds *[Decisions]Threshold) error {
	var m modelParams
	table := m.bind(kind)
	m.thresholds = *thresholds
	if err := table.Check(); err != nil && !kind.External() {
		return fmt.Errorf("thresholds: %w", err)
	}
	return nil
}

// DefaultThresholds returns the thresholds that a new model of a game starts with.
func DefaultThresholds(game *games.Game, kind Kind) ([Decisions]Threshold, error) {
	var m modelParams
	err := setDefaults(m.bind(kind), game, kind.Preset(), true)
	return m.thresholds, err
}

// SwitchedOff reports whether a game's defaults switch off a decision of a kind of model.
func SwitchedOff(game *games.Game, kind Kind, d Decision) bool {
	on, set := gameDefaults(game, kind.Preset())[fmt.Sprintf("%s.%s", kind, d)]
	return set && on == 0
}
