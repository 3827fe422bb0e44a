package search_test

import (
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/search"
)

// minimax visits every line, and shares no code with the search.
func minimax(p games.Position, evaluator games.Evaluator, depth, ply int) games.Score {
	if ply > 0 {
		switch p.Status().Verdict {
		case games.Drawn:
			return 0
		case games.Won:
			return games.RuleWin - ply
		case games.Lost:
			return ply - games.RuleWin
		}
	}
	var buffer [games.MaxMoves]games.Move
	moves := p.Moves(games.All, buffer[:0])
	switch {
	case len(moves) == 0 && p.Outcome().Result == games.Draw:
		return 0
	case len(moves) == 0:
		return ply - games.Mate
	case depth == 0:
		return evaluator.Evaluate(p)
	}
	best := -games.Infinity
	for _, m := range moves {
		p.Make(m)
		best = max(best, -minimax(p, evaluator, depth-1, ply+1))
		p.Unmake()
	}
	return best
}

func TestExactSearchEqualsMinimax(t *testing.T) {
	count, leaves := 40, uint64(40_000)
	if testenv.Exhaustive() {
		count, leaves = 300, 500_000
	}
	forEachGame(t, func(t *testing.T, game *games.Game) {
		// The lowest depths bring the exact heuristics into play in a small tree.
		params := search.Exact()
		params["aspiration.depth"], params["deepening.depth"], params["deepening.reduction"] = 2, 3, 1
		s := newSearcher(t, game, search.Options{Preset: "none", Params: params})
		evaluator, deepest := game.Evaluators[0].New(), 0
		for _, p := range randomPositions(game, 1, count, 240) {
			for depth := 1; depth <= 5 && games.Perft(p, depth) <= leaves; depth++ {
				if err := s.NewGame(t.Context()); err != nil {
					t.Fatal(err)
				}
				result := s.Search(t.Context(), p, search.Limits{Depth: depth})
				if want := minimax(p, evaluator, depth, 0); result.Score != want {
					t.Fatalf("%s at depth %d: score %d, minimax %d", p, depth, result.Score, want)
				}
				checkLine(t, p, result)
				deepest = max(deepest, depth)
			}
		}
		if deepest < 3 {
			t.Errorf("no position was compared beyond depth %d", deepest)
		}
	})
}

func TestEverySwitchLeavesASoundSearchAndChangesIt(t *testing.T) {
	nodes := func(t *testing.T, game *games.Game, positions []games.Position, preset string,
		params map[string]int) (total uint64) {
		s := newSearcher(t, game, search.Options{Preset: preset, Params: params})
		for _, p := range positions {
			result := s.Search(t.Context(), p, search.Limits{Depth: 5})
			checkLine(t, p, result)
			total += result.Nodes
		}
		return total
	}
	// Played positions may all be too calm for a mate, or for a repetition that gives up a piece.
	sharp := map[string][]string{"shogi": {
		"l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
		"4k4/9/9/9/9/9/9/9/4K4 b 2G2S2P2g2s2p 1", "8k/9/7pp/9/9/9/PP7/9/K8 b 4G4S 1",
	}}
	effective := map[string]bool{}
	forEachGame(t, func(t *testing.T, game *games.Game) {
		positions := playedPositions(t, game, 24)
		for _, line := range sharp[game.Name] {
			positions = append(positions, parse(t, game, line))
		}
		for _, preset := range []string{"hand", "learned"} {
			parameters, err := search.Parameters(game, preset)
			if err != nil {
				t.Fatal(err)
			}
			// Without these the shallow trees would never reach some heuristics.
			base := func() map[string]int {
				return map[string]int{
					"deepening.depth": 3, "unhinted.depth": 2, "singular.depth": 3, "learned.generate.base": -150,
				}
			}
			usual := nodes(t, game, positions, preset, base())
			for _, parameter := range parameters {
				if parameter.Switch && parameter.Active && !effective[parameter.Name] {
					params := base()
					params[parameter.Name] = 1 - parameter.Value
					effective[parameter.Name] = nodes(t, game, positions, preset, params) != usual
				}
			}
		}
	})
	for name, changed := range effective {
		// Mate-distance pruning needs a mate, and has a test of its own.
		if !changed && name != "mate_distance" {
			t.Errorf("the switch %s changes no search in either game", name)
		}
	}
}
