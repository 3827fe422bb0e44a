package pruning

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

// maxDepth bounds the remaining depth at which anything is pruned or recorded.
const maxDepth = 12

// externalSlope is the default slope of an external model's threshold.
const externalSlope = 100

// maxCaution is the top of the range of prune.pv.caution.
const maxCaution = 10

// params holds the switches and numbers of pruning.
type params struct {
	MaxDepth int  `param:"prune.depth 8 1:12 1" doc:"greatest depth at which rules or the learned model skip a move"`
	AtPV     bool `param:"prune.pv off" doc:"also skip moves at principal-variation nodes"`
	Caution  int  `param:"prune.pv.caution 0 0:10 1" doc:"plies of depth that are added there, which makes rules and thresholds stricter"`

	Reverse       bool `param:"reverse off" doc:"reverse futility: return at once from a node far above beta"`
	ReverseDepth  int  `param:"reverse.depth 7 1:12 1" doc:"its greatest depth"`
	ReverseMargin int  `param:"reverse.margin 75 10:500 12" doc:"its margin per ply"`
	ReverseRising int  `param:"reverse.improving 50 0:400 15" doc:"taken off the margin when the evaluation is improving"`

	Razor       bool `param:"razor off" doc:"razoring: let quiescence search settle a node far below alpha"`
	RazorDepth  int  `param:"razor.depth 3 1:8 1" doc:"its greatest depth"`
	RazorMargin int  `param:"razor.margin 250 20:1500 40" doc:"its margin per ply"`

	Futility       bool `param:"futility off" doc:"skip quiet moves when the evaluation is far below alpha"`
	FutilityRest   bool `param:"futility.checks off" doc:"skip checks too, which saves generating the quiet moves"`
	FutilityBase   int  `param:"futility.base 90 0:800 20" doc:"its margin at no depth"`
	FutilityMargin int  `param:"futility.margin 100 0:600 20" doc:"its margin per ply of reduced depth"`

	Late        bool `param:"late off" doc:"late-move pruning: skip the quiet moves after the first few"`
	LateBase    int  `param:"late.base 300 0:3000 80" doc:"moves always tried, in hundredths"`
	LateScale   int  `param:"late.scale 100 10:600 15" doc:"further moves per depth squared, in hundredths"`
	LateFalling int  `param:"late.falling 50 10:100 8" doc:"percentage of those moves tried when the evaluation is not improving"`

	History       bool `param:"history off" doc:"history pruning: skip quiet moves that have kept failing"`
	HistoryDepth  int  `param:"history.depth 3 0:8 1" doc:"its greatest reduced depth"`
	HistoryMargin int  `param:"history.margin 2500 0:12000 500" doc:"history below zero, per ply"`

	Exchange      bool `param:"exchange off" doc:"exchange pruning: skip moves that lose material"`
	ExchangeQuiet int  `param:"exchange.quiet 25 0:300 8" doc:"loss allowed to a quiet move, per reduced depth squared"`
	ExchangeNoisy int  `param:"exchange.noisy 90 0:600 20" doc:"loss allowed to a capture or a check, per ply"`

	Ordering       bool `param:"ordering off" doc:"order quiet moves by a model in place of history"`
	OrderingRelief int  `param:"ordering.relief 0 0:200 8" doc:"hundredths of a ply by which such a move is reduced less, per logit"`
	OrderingPar    int  `param:"ordering.par -300 -1000:300 60" doc:"the logit, in hundredths, that leaves its reduction as it is"`

	GenerateOn    bool `param:"learned.generate on" doc:"let the model leave the quiet moves ungenerated"`
	GenerateBase  int  `param:"learned.generate.base -80 -1200:400 30" doc:"its threshold at depth 1, in hundredths of a logit"`
	GenerateSlope int  `param:"learned.generate.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
	RestOn        bool `param:"learned.rest on" doc:"let the model skip the remaining quiet moves"`
	RestBase      int  `param:"learned.rest.base -350 -1200:400 30" doc:"its threshold at depth 1"`
	RestSlope     int  `param:"learned.rest.slope 100 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
	PruneOn       bool `param:"learned.prune on" doc:"let the model skip single quiet moves"`
	PruneBase     int  `param:"learned.prune.base -150 -1200:400 30" doc:"its threshold at depth 1"`
	PruneSlope    int  `param:"learned.prune.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
	NoisyOn       bool `param:"learned.noisy on" doc:"let the model skip single captures and promotions"`
	NoisyBase     int  `param:"learned.noisy.base -150 -1200:400 30" doc:"its threshold at depth 1"`
	NoisySlope    int  `param:"learned.noisy.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`

	GenerateShifts [8]int `param:"shift.generate 0 -800:800 30" doc:"added to the threshold of learned.generate at depth"`
	RestShifts     [8]int `param:"shift.rest 0 -800:800 30" doc:"added to the threshold of learned.rest at depth"`
	PruneShifts    [8]int `param:"shift.prune 0 -800:800 30" doc:"added to the threshold of learned.prune at depth"`
	NoisyShifts    [8]int `param:"shift.noisy 0 -800:800 30" doc:"added to the threshold of learned.noisy at depth"`

	PaperDepth int `param:"paper.depth 4 1:12 1" doc:"greatest depth at which the paper's model skips a move"`
	PaperBase  int `param:"paper.prune.base 0 -1200:1200 30" doc:"its threshold at depth 1, in hundredths of a logit"`
	PaperSlope int `param:"paper.prune.slope 0 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
}

// Presets lists the names of the players' presets.
func Presets() []string {
	return []string{None, Futility, Hand, Paper, Learned}
}

// presetRules lists the rules that each preset switches on.
var presetRules = map[string][]string{
	None:     nil,
	Futility: {"reverse", "futility"},
	Hand:     {"reverse", "razor", "futility", "late", "history", "exchange"},
	Paper:    nil,
	Learned:  {"reverse", "razor", "ordering"},
}

// overrides returns the values, by name, that take the place of the declared
// defaults for a preset in a game. The model may be nil.
func overrides(game *games.Game, preset string, model *Model) map[string]int {
	values := make(map[string]int)
	for _, rule := range presetRules[preset] {
		values[rule] = 1
	}
	maps.Copy(values, game.Params)
	maps.Copy(values, game.PresetParams[preset])
	if model != nil && model.Preset == Order {
		values["ordering"] = 1
	} else if model != nil {
		maps.Copy(values, ThresholdParams(model.Preset, &model.Thresholds))
	}
	return values
}

// ThresholdParams returns the parameters that stand for a preset's thresholds.
func ThresholdParams(preset string, thresholds *[Decisions]Threshold) map[string]int {
	values := make(map[string]int)
	for _, d := range DecisionsOf(preset) {
		base, slope := ThresholdNames(preset, d)
		values[base], values[slope] = thresholds[d].Base, thresholds[d].Slope
		for i, shift := range thresholds[d].Shifts {
			if preset == Learned {
				values[fmt.Sprintf("shift.%s.%d", d, i+1)] = shift
			}
		}
	}
	return values
}

// CheckThresholds refuses thresholds that a search would refuse to load.
func CheckThresholds(preset string, thresholds *[Decisions]Threshold) error {
	if !slices.Contains(Presets(), preset) {
		return nil
	}
	table, values := param.Bind(new(params)), ThresholdParams(preset, thresholds)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := table.Set(name, values[name]); err != nil {
			return fmt.Errorf("thresholds: %w", err)
		}
	}
	return nil
}

// DefaultThresholds returns the thresholds that a new model of a game starts with.
func DefaultThresholds(game *games.Game, preset string) ([Decisions]Threshold, error) {
	if preset == Order {
		return [Decisions]Threshold{}, nil
	}
	if preset == External {
		return [Decisions]Threshold{Prune: {Slope: externalSlope}}, nil
	}
	var values params
	table := param.Bind(&values)
	for name, value := range overrides(game, preset, nil) {
		if !strings.HasPrefix(name, preset+".") && !strings.HasPrefix(name, "shift.") {
			continue
		}
		if err := table.Set(name, value); err != nil {
			return [Decisions]Threshold{}, fmt.Errorf("defaults of %s: %w", game.Name, err)
		}
	}
	return values.thresholds(preset), nil
}

// SwitchedOff reports whether a game's defaults switch off a decision of a preset's model.
func SwitchedOff(game *games.Game, preset string, d Decision) bool {
	on, set := overrides(game, preset, nil)[fmt.Sprintf("%s.%s", preset, d)]
	return set && on == 0
}

// ThresholdNames returns the parameters that hold a decision's threshold.
func ThresholdNames(preset string, d Decision) (base, slope string) {
	name := fmt.Sprintf("%s.%s", preset, d)
	return name + ".base", name + ".slope"
}

func (p *params) thresholds(preset string) [Decisions]Threshold {
	if preset == Paper {
		return [Decisions]Threshold{Prune: {Base: p.PaperBase, Slope: p.PaperSlope}}
	}
	return [Decisions]Threshold{
		Generate:   {Base: p.GenerateBase, Slope: p.GenerateSlope, Shifts: p.GenerateShifts},
		Rest:       {Base: p.RestBase, Slope: p.RestSlope, Shifts: p.RestShifts},
		Prune:      {Base: p.PruneBase, Slope: p.PruneSlope, Shifts: p.PruneShifts},
		PruneNoisy: {Base: p.NoisyBase, Slope: p.NoisySlope, Shifts: p.NoisyShifts},
	}
}
