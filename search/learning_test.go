package search

import (
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

// rootOf returns a thread of the hand preset at the root of a chess position.
func rootOf(t *testing.T, fen string, switches map[string]int) (*thread, *frame) {
	t.Helper()
	s, err := New(chess.Game(), Options{Preset: "hand", HashMB: 1, Params: switches})
	if err != nil {
		t.Fatal(err)
	}
	p, err := chess.Game().Parse(fen)
	if err != nil {
		t.Fatal(err)
	}
	s.prepare()
	s.threads[0].begin(p, nil)
	f := s.threads[0].describeRoot(entry{eval: noEval})
	f.Depth = 4
	return s.threads[0], f
}

func quietOrder(th *thread, f *frame) (order []string) {
	f.picker.start(games.NoMove)
	th.generateQuiet(f, 1)
	for m := f.picker.takeBest(); m != games.NoMove; m = f.picker.takeBest() {
		order = append(order, th.position.FormatMove(m))
	}
	return order
}

func moveOf(t *testing.T, th *thread, text string) games.Move {
	t.Helper()
	m, err := th.position.ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The knight can fork king and rook on c7, or step into the pawn's reach on b6.
const forkFEN = "r3k3/p7/8/3N4/8/8/8/4K3 w - - 0 1"

func TestTacticsPutAForkFirstAndAHangingPieceLate(t *testing.T) {
	order := quietOrder(rootOf(t, forkFEN, map[string]int{"order.tactics": 1}))
	if order[0] != "d5c7" || order[len(order)-1] != "d5b6" {
		t.Errorf("the order is %v", order)
	}
}

func TestThreatHistoryCarriesOverToMovesOfTheSameSort(t *testing.T) {
	th, f := rootOf(t, forkFEN, map[string]int{
		"order.threats": 1, "order.history": 0, "order.continuation": 0, "order.tactics": 0,
	})
	th.learnCutoff(f, moveOf(t, th, "e1d1"), []games.Move{moveOf(t, th, "d5c3")})
	order := quietOrder(th, f)
	king, fork, knight := slices.Index(order, "e1f2"), slices.Index(order, "d5c7"), slices.Index(order, "d5f4")
	if king > fork || fork > knight {
		t.Errorf("the order is %v", order)
	}
}

func TestCorrectionLearnsOnlyWhatAScoreProves(t *testing.T) {
	const fen = "r3k3/8/8/3N4/8/p7/1P6/4K3 w - - 0 1"
	for _, c := range []struct {
		name, best        string
		score, beta, want games.Score
	}{
		{"a fail low under the evaluation", "", -80, 0, -80},
		{"a fail high over it", "e1d1", 80, 0, 80},
		{"a fail low over it", "", 80, 100, 0},
		{"a fail high under it", "e1d1", -80, -100, 0},
		{"a capture", "b2a3", 80, 0, 0},
	} {
		th, f := rootOf(t, fen, map[string]int{"correction": 1})
		raw, best := f.Eval, games.NoMove
		if c.best != "" {
			best = moveOf(t, th, c.best)
		}
		for range 200 {
			f.Best = raw + c.score
			th.learnCorrection(f, raw+c.beta, best)
			th.locateCorrections(f)
			th.setStaticEval(f, raw)
		}
		if got := f.Eval - raw; got < c.want-2 || got > c.want+2 || f.rawEval != raw {
			t.Errorf("%s: the correction is %d, want %d; the table would get %d of %d",
				c.name, got, c.want, f.rawEval, raw)
		}
	}
}
