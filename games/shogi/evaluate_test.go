package shogi

import (
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
)

func newEvaluator() *evaluator { return formulaEvaluation().New().(*evaluator) }

// swapSides returns the position with the board turned and the colours exchanged.
func swapSides(tb testing.TB, p *position) *position {
	tb.Helper()
	d := p.diagram()
	d.Side, d.Hands = p.side.Other(), [2][king]int{d.Hands[gote], d.Hands[sente]}
	for square, piece := range p.Board() {
		if piece != 0 {
			piece = games.NewPiece(piece.Side().Other(), piece.Kind())
		}
		d.Board[rotate(games.Square(square))] = piece
	}
	swapped, err := newPosition(&d)
	if err != nil {
		tb.Fatal(err)
	}
	return swapped
}

func TestIncrementalEvaluationEqualsFresh(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	e := newEvaluator() // Shared, so that other games' frames lie about.
	var explore func(p *position, depth int)
	explore = func(p *position, depth int) {
		if random.IntN(3) == 0 {
			if got, want := e.Evaluate(p), newEvaluator().Evaluate(play(t, p.String())); got != want {
				t.Fatalf("%s: incremental %d, fresh %d", p, got, want)
			}
		}
		moves := p.Moves(games.All, nil)
		for i := 0; depth > 0 && len(moves) > 0 && i < 1+depth%2; i++ {
			if !p.Status().InCheck && random.IntN(8) == 0 {
				p.MakeNull()
				explore(p, depth-1)
				p.UnmakeNull()
				continue
			}
			p.Make(moves[random.IntN(len(moves))])
			explore(p, depth-1)
			p.Unmake()
		}
	}
	wander(t, 1, func(p *position, _ []games.Move) {
		if p.ply%5 == 0 {
			explore(p, 9)
		}
	})
}

func TestBothSidesAreJudgedAlike(t *testing.T) {
	e, other := Game().Evaluators[0].New(), Game().Evaluators[0].New()
	wander(t, 3, func(p *position, _ []games.Move) {
		swapped := swapSides(t, p)
		if got, want := other.Evaluate(swapped), e.Evaluate(p); got != want {
			t.Fatalf("%s scores %d, but %d with the sides swapped", p, want, got)
		}
		if got, want := swapped.phase(), p.phase(); got != want {
			t.Fatalf("%s has phase %d, but %d with the sides swapped", p, want, got)
		}
	})
}

func TestTheTablesScoreWhatNoGameIsLike(t *testing.T) {
	network, tables := Game().Evaluators[0].New(), Game().Evaluators[1].New()
	for line, want := range map[string]bool{
		oneKing: true, "4K4/9/4+p4/9/9/9/9/9/4k4 w 2g 1": true, "4k4/9/9/9/9/9/PPPPPPPPP/9/4K4 b Rg7p 1": true,
		handicap: false, "4k4/9/9/9/9/9/PPPPPPPPP/9/4K4 b Rg8p 1": false,
	} {
		if p := play(t, line); (network.Evaluate(p) == tables.Evaluate(p)) != want {
			t.Errorf("%s: the network gives %d, and the tables %d", line, network.Evaluate(p), tables.Evaluate(p))
		}
	}
}

func TestEvaluationPrefers(t *testing.T) {
	for _, c := range []struct{ what, better, worse string }{
		{"all its pieces", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", handicap},
		{"an open bishop", "4k4/9/9/9/9/2P6/PP1PPPPPP/1B7/4K4 b - 1", "4k4/9/9/9/9/6P2/PPPPPP1PP/1B7/4K4 b - 1"},
		{"a castle", "4k4/9/9/9/9/9/PPPPPPPPP/4G1SK1/5G1NL b - 1", "4k4/9/9/9/9/9/PPPPPPPPP/9/3GKGSNL b - 1"},
		{"a gold by the enemy king", "7k1/9/7G1/9/9/9/9/9/1K7 b - 1", "7k1/9/1G7/9/9/9/9/9/1K7 b - 1"},
		{"a mixed hand", "4k4/9/9/9/9/9/9/9/4K4 b 2G2S 1", "4k4/9/9/9/9/9/9/9/4K4 b 4S 1"},
	} {
		e := newEvaluator()
		if better, worse := e.Evaluate(play(t, c.better)), e.Evaluate(play(t, c.worse)); better <= worse {
			t.Errorf("%s: %d is not above %d", c.what, better, worse)
		}
	}
}

func TestGainIsTheChangeInTheTableTerms(t *testing.T) {
	w := formulaWeights()
	w.mobility, w.slideNear, w.danger, w.tempo = [2][mobilityCounts]int16{}, [2]int16{}, [dangerLevels]int16{}, 0
	e := &evaluator{scoreTables: layOut(w)}
	wander(t, 1, func(p *position, moves []games.Move) {
		before := e.Evaluate(p)
		for _, m := range moves {
			gain := e.Gain(p, m)
			p.Make(m)
			change := -e.Evaluate(p) - before
			p.Unmake()
			if m.Piece() != king && gain != change {
				t.Fatalf("%s: %s gains %d, estimated as %d", p, p.FormatMove(m), change, gain)
			}
		}
	})
}
