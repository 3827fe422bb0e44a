package pruning

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

const (
	// maxDepth bounds the remaining depth at which a model is asked or samples are recorded.
	maxDepth = 12
	// maxCaution is the top of the range of prune.pv.caution.
	maxCaution = 10
)

// params holds the switches and numbers of the guards and the rules. A model's are in threshold.go.
type params struct {
	MaxDepth int  `param:"prune.depth 8 1:12 1" doc:"greatest depth at which rules or the learned model skip a move"`
	AtPV     bool `param:"prune.pv off" doc:"also skip moves at principal-variation (PV) nodes"`
	Caution  int  `param:"prune.pv.caution 0 0:10 1" doc:"plies added to a PV node's depth, so that it prunes less"`

	RFP          bool `param:"reverse off" doc:"reverse futility pruning (RFP): leave a node that is far above beta"`
	RFPDepth     int  `param:"reverse.depth 7 1:12 1" doc:"greatest depth for reverse futility pruning"`
	RFPMargin    int  `param:"reverse.margin 75 10:500 12" doc:"reverse futility margin per ply of depth"`
	RFPImproving int  `param:"reverse.improving 50 0:400 15" doc:"taken off the RFP margin at an improving node"`

	Razor       bool `param:"razor off" doc:"razoring: let quiescence search settle a node far below alpha"`
	RazorDepth  int  `param:"razor.depth 3 1:8 1" doc:"greatest depth for razoring"`
	RazorMargin int  `param:"razor.margin 250 20:1500 40" doc:"razoring margin per ply of depth"`

	Futility       bool `param:"futility off" doc:"futility pruning: skip quiet moves at a node far below alpha"`
	FutilityRest   bool `param:"futility.checks off" doc:"futility pruning skips checks too, and so move generation"`
	FutilityBase   int  `param:"futility.base 90 0:800 20" doc:"futility margin at depth 0"`
	FutilityMargin int  `param:"futility.margin 100 0:600 20" doc:"futility margin per ply of reduced depth"`

	LMP        bool `param:"late off" doc:"late-move pruning (LMP): skip the quiet moves after the first few"`
	LMPBase    int  `param:"late.base 300 0:3000 80" doc:"moves that LMP always lets through, in hundredths"`
	LMPScale   int  `param:"late.scale 100 10:600 15" doc:"hundredths of a move that LMP adds per depth squared"`
	LMPFalling int  `param:"late.falling 50 10:100 8" doc:"percentage of LMP's moves tried when not improving"`

	History       bool `param:"history off" doc:"history pruning: skip quiet moves that have kept failing"`
	HistoryDepth  int  `param:"history.depth 3 0:8 1" doc:"greatest reduced depth for history pruning"`
	HistoryMargin int  `param:"history.margin 2500 0:12000 500" doc:"history below zero, per ply, that prunes a move"`

	SEE      bool `param:"exchange off" doc:"static exchange evaluation (SEE) pruning: skip moves that lose material"`
	SEEQuiet int  `param:"exchange.quiet 25 0:300 8" doc:"SEE loss allowed to a quiet move, per reduced depth squared"`
	SEENoisy int  `param:"exchange.noisy 90 0:600 20" doc:"SEE loss allowed to a capture or a check, per ply of depth"`

	PaperDepth int `param:"paper.depth 4 1:12 1" doc:"greatest depth at which the paper's model skips a move"`
}

// guards says at which nodes moves may be skipped. None is in check.
type guards struct {
	depth int
	atPV  bool
}

func (g guards) allow(n *Node) bool { return (!n.PV || g.atPV) && !n.InCheck && n.Depth <= g.depth }

// guards returns those of a kind of model, or with "" those of the rules.
func (v *params) guards(kind Kind) guards {
	if kind == PaperKind {
		return guards{depth: v.PaperDepth}
	}
	return guards{v.MaxDepth, v.AtPV}
}

// gameDefaults returns the values, by name, that take the place of the declared
// defaults for a preset in a game.
func gameDefaults(game *games.Game, preset string) map[string]int {
	values := make(map[string]int)
	for _, name := range presets[preset].switches {
		values[name] = 1
	}
	maps.Copy(values, game.Params)
	maps.Copy(values, game.PresetParams[preset])
	return values
}

// setDefaults gives the parameters of a table their gameDefaults. Unless the table is only a part of
// the search's, a name that it lacks is an error.
func setDefaults(table param.Table, game *games.Game, preset string, part bool) error {
	values := gameDefaults(game, preset)
	maps.DeleteFunc(values, func(name string, _ int) bool {
		return part && !slices.ContainsFunc(table, func(entry param.Entry) bool { return entry.Name == name })
	})
	if err := table.SetAll(values); err != nil {
		return fmt.Errorf("defaults of %s for %s: %w", game.Name, preset, err)
	}
	return nil
}
