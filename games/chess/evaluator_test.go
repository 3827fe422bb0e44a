package chess

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
)

// mirrored returns the position with the colours exchanged, and no history.
func mirrored(p *position) *position {
	mirror := &position{turn: p.turn.Other()}
	for s, piece := range p.board {
		if piece != 0 {
			mirror.put(piece.Side().Other(), piece.Kind(), relative(black, square(s)))
		}
	}
	mirror.castling = bits.ReverseBytes64(p.castling)
	mirror.key = mirror.computeKey()
	return mirror
}

func TestEvaluationIsColourSymmetric(t *testing.T) {
	e := Game().Evaluators[0].New()
	for p := range randomPositions(t, 400) {
		if own, other := e.Evaluate(p), e.Evaluate(mirrored(p)); own != other {
			t.Fatalf("%s scores %d, but %d with the colours exchanged", p, own, other)
		}
	}
}

// The walk skips evaluations, backs up and passes, as a search does.
func TestIncrementalEvaluationEqualsEvaluationFromScratch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	running, fresh := newEvaluator(formulaWeights()), newEvaluator(formulaWeights())
	for record := range randomGames(t, 70, 0) {
		p := record.Start.Clone().(*position)
		for range 600 {
			switch moves := p.Moves(games.All, nil); {
			case len(p.history) > 0 && (len(moves) == 0 || random.IntN(4) == 0):
				p.Unmake()
			case p.checkers == 0 && random.IntN(20) == 0:
				p.MakeNull()
			default:
				p.Make(moves[random.IntN(len(moves))])
			}
			if random.IntN(3) > 0 {
				continue
			}
			clear(fresh.sums[:])
			*scorer[playing]{fresh}.pawnEntry(p) = pawnEntry{}
			if got, want := running.Evaluate(p), fresh.Evaluate(p); got != want {
				t.Fatalf("%s scores %d, but %d from scratch", p, got, want)
			}
		}
	}
}

func TestEvaluationKnowsThePrinciples(t *testing.T) {
	e := newEvaluator(formulaWeights())
	for _, c := range []struct{ principle, better, worse string }{
		{"take the centre", "startpos moves e2e4", "startpos moves a2a4"},
		{"develop inwards", "startpos moves g1f3", "startpos moves g1h3"},
		{
			"castle", "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
			"startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1e2",
		},
		{"keep the shield", "r2q1rk1/5ppp/8/8/8/8/5PPP/R2Q1RK1 b", "r2q1rk1/5ppp/8/8/5PPP/8/8/R2Q1RK1 b"},
		{"centralise the king late", "4k3/pp6/8/8/3K4/8/PP6/8 b", "4k3/pp6/8/8/8/8/PP6/7K b"},
		{"push passed pawns", "r3k3/8/1P6/8/8/8/8/2R1K3 b", "r3k3/8/8/8/8/1P6/8/2R1K3 b"},
		{"keep pawns together", "4k3/ppp5/8/8/8/8/PPP5/4K3 b", "4k3/ppp5/8/8/8/2P5/P1P5/4K3 b"},
		{"put rooks on open files", "r5k1/ppp2ppp/8/8/8/8/PPP2PPP/3R2K1 b", "r5k1/ppp2ppp/8/8/8/8/PPP2PPP/2R3K1 b"},
		{"drive to the edge", "3k4/8/3K4/8/8/8/8/7R b", "8/8/3K4/8/3k4/8/8/7R b"},
		{"drive to the bishop's corner", "7k/8/5K2/8/8/8/3BN3/8 b", "k7/8/2K5/8/8/8/3BN3/8 b"},
		{"avoid opposite bishops", "4k3/4b1p1/8/8/8/8/3B1PPP/4K3 b", "4k3/3b2p1/8/8/8/8/3B1PPP/4K3 b"},
	} {
		// Black is to move in each.
		if better, worse := -e.Evaluate(after(t, c.better)), -e.Evaluate(after(t, c.worse)); better <= worse {
			t.Errorf("%s: %d is not above %d", c.principle, better, worse)
		}
	}
}

func TestEvaluationTellsWonEndingsFromDrawn(t *testing.T) {
	e := newEvaluator(formulaWeights())
	for fen, want := range map[string][2]games.Score{
		startFEN:                    {0, 40},
		"4k3/8/8/8/8/8/8/1N2K1N1 w": {-20, 20},
		"4k3/4b3/8/8/8/8/8/R3K3 w":  {0, 60},
		"r3k3/8/8/8/8/8/8/1RB1K3 w": {0, 70},
		"k7/8/8/P7/8/8/3B4/4K3 w":   {0, 0},
		"k7/8/8/P7/8/8/4B3/4K3 w":   {300, 1000},
		"7k/8/8/P7/8/8/8/4K3 w":     {400, 1000},
		"4k3/8/8/8/8/8/8/R3K3 w":    {800, 2000},
		fourteenQueens:              {10000, games.MaxEval},
	} {
		if got := e.Evaluate(mustParse(t, fen)); got < want[0] || got > want[1] {
			t.Errorf("%s scores %d, want %d to %d", fen, got, want[0], want[1])
		}
	}
}

func TestFingerprintFollowsTheWeights(t *testing.T) {
	changed := formulaWeights()
	changed.squares[knight][18]++
	if usual := formulaWeights().fingerprint(); usual != formulaWeights().fingerprint() ||
		usual == changed.fingerprint() {
		t.Errorf("fingerprints %s and, with one weight changed, %s", usual, changed.fingerprint())
	}
}

// Random games seldom reach the endings that have rules of their own.
func TestSparseEndingsAreColourSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	e := newEvaluator(formulaWeights())
	for range 100_000 {
		p := &position{turn: side(random.IntN(2))}
		for i, s := range random.Perm(64)[:3+random.IntN(4)] {
			if i < 2 {
				p.put(side(i), king, square(s))
			} else {
				p.put(side(random.IntN(2)), pawn+kind(random.IntN(5)), square(s))
			}
		}
		if p.key = p.computeKey(); p.validate() == nil && e.Evaluate(p) != e.Evaluate(mirrored(p)) {
			t.Fatalf("%s scores %d, but %d with the colours exchanged", p, e.Evaluate(p), e.Evaluate(mirrored(p)))
		}
	}
}

// Models are trained on these scores. If they change on purpose, see that the
// fingerprint changes too, and train the shipped models again.
func TestScoresMatchTheFingerprint(t *testing.T) {
	const wantFingerprint, wantSum = "66e55b591b9ecf6c", -20838
	evaluation := formulaEvaluation()
	e, sum := evaluation.New(), 0
	for _, fen := range []string{kiwipete, middlegame, rookEnding, promotions, "4k3/8/8/8/8/8/8/1NB1K3 w"} {
		p := mustParse(t, fen)
		for _, m := range p.Moves(games.All, nil) {
			p.Make(m)
			sum += e.Evaluate(p)
			p.Unmake()
		}
	}
	if evaluation.Fingerprint != wantFingerprint || sum != wantSum {
		t.Errorf("fingerprint %s and sum %d, want %s and %d", evaluation.Fingerprint, sum, wantFingerprint, wantSum)
	}
}
