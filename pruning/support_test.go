package pruning

import (
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
)

func newTestPolicy(tb testing.TB, game *games.Game, preset string, model *Model, values map[string]int) *Policy {
	tb.Helper()
	// The declared defaults, whatever the game's have been tuned to.
	plain := *game
	plain.Params, plain.PresetParams = nil, nil
	policy, table, err := NewPolicy(&plain, preset, model, nil, nil)
	if err != nil {
		tb.Fatal(err)
	}
	for name, value := range values {
		if err := table.Set(name, value); err != nil {
			tb.Fatal(err)
		}
	}
	policy.Prepare()
	return policy
}

// recordAll makes a policy audit every node and keep every sample.
func recordAll(tb testing.TB, policy *Policy, game *games.Game, preset string) *Recorder {
	tb.Helper()
	recorder, err := policy.Record(game, Schema{Game: game.Name, Kind: KindOf(preset)},
		RecorderOptions{Audit: 1, KeepOneIn: 1})
	if err != nil {
		tb.Fatal(err)
	}
	return recorder
}

// newModel returns a model of a preset's features, with weights from weight.
func newModel(tb testing.TB, game *games.Game, preset string, weight func() int16) *Model {
	tb.Helper()
	model := &Model{Schema: recordAll(tb, newTestPolicy(tb, game, None, nil, nil), game, preset).Take().Schema}
	layouts, err := model.Layouts()
	if err != nil {
		tb.Fatal(err)
	}
	for _, layout := range layouts {
		table := make([][Decisions]int16, layout.Size)
		for i := range table {
			for _, d := range KindOf(preset).Decisions() {
				if layout.Informs(d) {
					table[i][d] = weight()
				}
			}
		}
		model.Weights = append(model.Weights, table)
	}
	return model
}

func randomModel(tb testing.TB, game *games.Game, preset string) *Model {
	random := rand.New(rand.NewPCG(1, 2))
	return newModel(tb, game, preset, func() int16 { return int16(random.IntN(2001) - 1000) })
}

// nodeAt returns a prunable node at depth 1, and its position.
func nodeAt(tb testing.TB, game *games.Game, line string) (*Node, games.Position) {
	tb.Helper()
	record, err := game.ParseLine(line)
	if err != nil {
		tb.Fatal(err)
	}
	p := record.Final()
	view := NewView(p, game.Evaluators[0].New())
	n := &Node{View: &view, Side: p.Side(), Depth: 1}
	if len(record.Moves) > 0 {
		n.Previous = record.Moves[len(record.Moves)-1]
	}
	return n, p
}

func candidate(tb testing.TB, p games.Position, move string, index int) *Candidate {
	tb.Helper()
	m, err := p.ParseMove(move)
	if err != nil {
		tb.Fatal(err)
	}
	return &Candidate{Move: m, Index: index, ReducedDepth: 1}
}
