package chess

import "github.com/sentei/sentei/games"

const (
	sumSlots = 256
	// maxCatchUp is how many moves cost about as much to apply as a recount.
	maxCatchUp = 6
)

// A placementSum is valid for the position with its key. That check, and no
// notice from the search, is how a sum of an abandoned line is found stale.
type placementSum struct {
	key   uint64
	score pair
}

// placement returns the material, piece-square and king-relative terms. It
// starts from the nearest ancestor with a sum, and applies the moves since.
func (e *evaluator) placement(p *position) pair {
	ply := uint(len(p.history))
	slot := &e.sums[ply%sumSlots]
	if slot.key != p.key {
		slot.key, slot.score = p.key, e.catchUp(p)
	}
	return slot.score
}

func (e *evaluator) catchUp(p *position) pair {
	kings := [2]square{p.kingSquare(white), p.kingSquare(black)}
	var change pair
	m, mover := p.previous, p.turn^1
	// A king's move shifts every king-relative term, so the walk ends there.
	for ply := len(p.history) - 1; ply >= 0 && len(p.history)-ply <= maxCatchUp && m.Piece() != king; ply-- {
		change += e.shift(mover, m, &kings)
		before := &p.history[ply]
		if sum := &e.sums[uint(ply)%sumSlots]; sum.key == before.key {
			return sum.score + change
		}
		m, mover = before.previous, mover^1
	}
	var score pair
	for b := p.occupied(); b != 0; b &= b - 1 {
		piece := p.board[first(b)]
		score += e.standing(piece.Side(), piece.Kind(), first(b), &kings)
	}
	// With the parent's sum, the other moves from there need no recount.
	if parent := len(p.history) - 1; parent >= 0 && p.previous.Piece() != king {
		e.sums[uint(parent)%sumSlots] = placementSum{
			p.history[parent].key, score - e.shift(p.turn^1, p.previous, &kings),
		}
	}
	return score
}

// shift returns how a move by any piece but a king changes the placement.
func (e *evaluator) shift(mover side, m move, kings *[2]square) pair {
	if m == games.Pass {
		return 0
	}
	to := destination(m)
	change := e.standing(mover, landing(m), to, kings) - e.standing(mover, m.Piece(), origin(m), kings)
	if m.Tag() == enPassantTag {
		to = enPassantVictim(to)
	}
	return change - e.standing(mover^1, m.Captured(), to, kings)
}

// standing returns one piece's share of the placement. It is zero for kind 0.
func (e *evaluator) standing(us side, k kind, s square, kings *[2]square) pair {
	return e.placed[us&1][k&7][s&63] +
		e.nearKing[white][us&1][k&7][distance[kings[white]&63][s&63]&7] +
		e.nearKing[black][us&1][k&7][distance[kings[black]&63][s&63]&7]
}
