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
		New:         func() games.Evaluator { return newEvaluator(w) },
	}
}

// evaluator blends a middlegame and an endgame score by the material left.
// Unless a comment says otherwise, its terms are from White's side.
type evaluator struct {
	weights
	// placed holds material and square values together, by side, kind and square.
	placed [2][8][64]pair
	// nearKing is indexed by the king's side, then the piece's side and kind,
	// then their distance.
	nearKing [2][2][8][8]pair
	// sums holds the placement scores along the current line, by ply.
	sums  [sumSlots]placementSum
	pawns [1 << pawnTableBits]pawnEntry
	// trace is nil except while Slopes runs.
	trace *trace
	// training is made by the first call of Slopes.
	training *trace
}

func newEvaluator(w *weights) *evaluator {
	e := &evaluator{weights: *w}
	for us := range side(2) {
		for k := pawn; k <= king; k++ {
			for s := range square(64) {
				e.placed[us][k][s] = sign(us) * (w.material[k] + w.squares[k][relative(us, s)])
			}
			for steps := range 8 {
				e.nearKing[us][us][k][steps] = sign(us) * w.nearOwnKing[k][steps]
				e.nearKing[us^1][us][k][steps] = sign(us) * w.nearEnemyKing[k][steps]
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

func (e *evaluator) total(p *position) pair {
	pawns := e.pawnEntry(p)
	var cover [2]coverage
	total := e.placement(p) + pawns.score + sign(p.turn)*e.term(p.turn, &e.tempo, 1) +
		e.shelter(p, pawns, white) - e.shelter(p, pawns, black) +
		e.activity(p, white, &cover[white]) - e.activity(p, black, &cover[black]) +
		e.pressure(p, white, &cover) - e.pressure(p, black, &cover)
	if pawns.passed != 0 {
		total += e.passers(p, white, pawns.passed, &cover[black]) - e.passers(p, black, pawns.passed, &cover[white])
	}
	return total
}

// term returns a weight times a count, for a side's own score.
func (e *evaluator) term(us side, weight *pair, times int) pair {
	if t := e.trace; t != nil {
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
	change := e.placed[us][landing(m)][to] - e.placed[us][m.Piece()&7][origin(m)]
	switch m.Tag() {
	case castlingTag:
		rookFrom, rookTo := castlingRook(p.castling, to)
		change += e.placed[us][rook][rookTo&63] - e.placed[us][rook][rookFrom&63]
	case enPassantTag:
		to = enPassantVictim(to)
	}
	change -= e.placed[us^1][m.Captured()&7][to&63]
	change *= sign(us)
	return taper(change.middle(), change.end(), p.phase())
}

func taper(middle, end, phase int) games.Score {
	return (middle*phase + end*(fullPhase-phase)) / fullPhase
}
