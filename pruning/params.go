package pruning

import (
	"fmt"
	"maps"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

// The presets.
const (
	// None prunes nothing.
	None = "none"
	// Futility prunes moves and nodes whose evaluation is far from the window.
	Futility = "futility"
	// Hand uses every rule.
	Hand = "hand"
	// Paper uses the model and guards of Yamamoto, Taura and Chikayama.
	Paper = "paper"
	// Learned keeps Hand's two rules for whole nodes, and puts a model in the
	// place of its four rules for moves.
	Learned = "learned"
)

// maxDepth bounds the remaining depth at which anything is pruned or recorded.
const maxDepth = 12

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
	RestBase      int  `param:"learned.rest.base -120 -1200:400 30" doc:"its threshold at depth 1"`
	RestSlope     int  `param:"learned.rest.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
	PruneOn       bool `param:"learned.prune on" doc:"let the model skip single quiet moves"`
	PruneBase     int  `param:"learned.prune.base -150 -1200:400 30" doc:"its threshold at depth 1"`
	PruneSlope    int  `param:"learned.prune.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
	NoisyOn       bool `param:"learned.noisy on" doc:"let the model skip single captures and promotions"`
	NoisyBase     int  `param:"learned.noisy.base -150 -1200:400 30" doc:"its threshold at depth 1"`
	NoisySlope    int  `param:"learned.noisy.slope 280 0:800 30" doc:"what the threshold falls by per unit of ln depth"`

	PaperDepth int `param:"paper.depth 4 1:12 1" doc:"greatest depth at which the paper's model skips a move"`
	PaperBase  int `param:"paper.prune.base 0 -1200:1200 30" doc:"its threshold at depth 1, in hundredths of a logit"`
	PaperSlope int `param:"paper.prune.slope 0 0:800 30" doc:"what the threshold falls by per unit of ln depth"`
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
		for _, d := range DecisionsOf(model.Preset) {
			name := fmt.Sprintf("%s.%s", model.Preset, d)
			values[name+".base"], values[name+".slope"] = model.Thresholds[d].Base, model.Thresholds[d].Slope
		}
	}
	return values
}

// DecisionsOf lists the decisions that a preset's model makes.
func DecisionsOf(preset string) []Decision {
	switch preset {
	case Learned:
		return []Decision{Generate, Rest, Prune, PruneNoisy}
	case Paper, Order, External:
		return []Decision{Prune}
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
		if !strings.HasPrefix(name, preset+".") {
			continue
		}
		if err := table.Set(name, value); err != nil {
			return [Decisions]Threshold{}, fmt.Errorf("defaults of %s: %w", game.Name, err)
		}
	}
	return values.thresholds(preset), nil
}

func (p *params) thresholds(preset string) [Decisions]Threshold {
	if preset == Paper {
		return [Decisions]Threshold{Prune: {p.PaperBase, p.PaperSlope}}
	}
	return [Decisions]Threshold{
		Generate:   {p.GenerateBase, p.GenerateSlope},
		Rest:       {p.RestBase, p.RestSlope},
		Prune:      {p.PruneBase, p.PruneSlope},
		PruneNoisy: {p.NoisyBase, p.NoisySlope},
	}
}
