package chess

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

func formulaEvaluation() games.Evaluation {
	w := formulaWeights()
	return games.Evaluation{
		Name:        evalnet.FormulaName,
		Fingerprint: w.fingerprint(),
		Pawn:        lichessPawn,
		New:         func() games.Evaluator { return newEvaluator(w) },
	}
}

// evaluator blends a middlegame and an endgame score by the material left.
// Unless a comment says otherwise, its terms are from White's side.
type evaluator struct {
	weights
	// standings is indexed by games.Piece.
	standings [64]standing
	// sums holds the placement scores along the current line, by ply.
	sums  [sumSlots]placementSum
	pawns [1 << pawnTableBits]pawnEntry
	// trace is made by the first call of Slopes.
	trace *trace
}

func newEvaluator(w *weights) *evaluator {
	e := &evaluator{weights: *w}
	for us := range side(2) {
		for k := pawn; k <= king; k++ {
			t := e.standingOf(us, k)
			for s := range square(64) {
				t.placed[s] = sign(us) * (w.material[k] + w.squares[k][relative(us, s)])
			}
			for steps := range 8 {
				t.nearKing[us][steps] = sign(us) * w.nearOwnKing[k][steps]
				t.nearKing[us^1][steps] = sign(us) * w.nearEnemyKing[k][steps]
			}
		}
	}
	return e
}

// sign turns a side's own score into White's, and back.
func sign(us side) pair { return 1 - 2*pair(us&1) }

// Evaluate implements games.Evaluator.
func (e *evaluator) Evaluate(generic games.Position) games.Score {
	p := generic.(*position)
	score := e.blend(p, e.total(p)) * int(sign(p.turn))
	return max(-games.MaxEval, min(score, games.MaxEval))
}

// A scorer adds up an evaluator's terms. Its mode has the compiler make two copies of the
// code, so that the search pays nothing for the notes that training needs.
type scorer[M playing | tracing] struct{ *evaluator }

type (
	playing [0]byte
	tracing [1]byte
)

func (e *evaluator) total(p *position) pair { return scorer[playing]{e}.sum(p) }

func (e scorer[M]) sum(p *position) pair {
	pawns := e.pawnEntry(p)
	var cover [2]coverage
	total := e.placement(p) + pawns.score + sign(p.turn)*e.term(p.turn, &e.tempo, 1) +
		e.shelter(p, pawns, white) - e.shelter(p, pawns, black) +
		e.activity(p, white, pawns, &cover[white]) - e.activity(p, black, pawns, &cover[black]) +
		e.pressure(p, white, &cover) - e.pressure(p, black, &cover)
	if passed := pawns.passed & p.sides[white]; passed != 0 {
		total += e.passers(p, white, passed, cover[black].all)
	}
	if passed := pawns.passed & p.sides[black]; passed != 0 {
		total -= e.passers(p, black, passed, cover[white].all)
	}
	return total
}

// term returns a weight times a count, for a side's own score.
func (e scorer[M]) term(us side, weight *pair, times int) pair {
	if len(*new(M)) == len(tracing{}) {
		t := e.trace
		t.uses[t.count] = use{weight, times, us}
		t.count++
	}
	return *weight * pair(times)
}

// Gain implements games.Estimator.
func (e *evaluator) Gain(generic games.Position, m games.Move) games.Score {
	p := generic.(*position)
	us := p.turn & 1
	to := destination(m)
	change := e.standingOf(us, landing(m)).placed[to] - e.standingOf(us, m.Piece()).placed[origin(m)] -
		e.standingOf(us^1, m.Captured()).placed[victimSquare(m)&63]
	if m.Tag() == castlingTag {
		rookFrom, rookTo := castlingRook(p.castling, to)
		change += e.standingOf(us, rook).placed[rookTo&63] - e.standingOf(us, rook).placed[rookFrom&63]
	}
	change *= sign(us)
	return taper(change.middle(), change.end(), p.phase())
}

func taper(middle, end, phase int) games.Score {
	return (middle*phase + end*(fullPhase-phase)) / fullPhase
}
