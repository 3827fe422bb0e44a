package chess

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

// A standing holds a piece's terms that depend on no other piece but the kings.
type standing struct {
	// placed holds material and square values together.
	placed [64]pair
	// nearKing is indexed by the king's side and its distance. The length makes a standing's a power of two.
	nearKing [2][32]pair
}

// standingOf returns zeros for kind 0.
func (e *evaluator) standingOf(us side, k kind) *standing {
	return &e.standings[uint(us&1)<<5|uint(k&7)]
}

// at returns the piece's share of the placement, given each square's distances from the kings.
func (t *standing) at(s square, fromWhite, fromBlack *[64]uint8) pair {
	return t.placed[s] + t.nearKing[white][fromWhite[s]&31] + t.nearKing[black][fromBlack[s]&31]
}

func (p *position) kingDistances() (fromWhite, fromBlack *[64]uint8) {
	return &distance[p.kingSquare(white)], &distance[p.kingSquare(black)]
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
	var change pair
	m, mover := p.previous, p.turn^1
	// A king's move shifts every king-relative term, so the walk ends there.
	for ply := len(p.history) - 1; ply >= 0 && len(p.history)-ply <= maxCatchUp && m.Piece() != king; ply-- {
		change += e.shift(p, mover, m)
		before := &p.history[ply]
		if sum := &e.sums[uint(ply)%sumSlots]; sum.key == before.key {
			return sum.score + change
		}
		m, mover = before.previous, mover^1
	}
	score := e.recount(p)
	// With the parent's sum, the other moves from there need no recount.
	if parent := len(p.history) - 1; parent >= 0 && p.previous.Piece() != king {
		e.sums[uint(parent)%sumSlots] = placementSum{
			p.history[parent].key, score - e.shift(p, p.turn^1, p.previous),
		}
	}
	return score
}

func (e *evaluator) recount(p *position) (score pair) {
	fromWhite, fromBlack := p.kingDistances()
	for b, standings := p.occupied(), &e.standings; b != 0; b &= b - 1 {
		s := first(b)
		score += standings[p.board[s]&63].at(s, fromWhite, fromBlack)
	}
	return score
}

// shift returns how a move by any piece but a king changes the placement, with the kings where p has them.
func (e *evaluator) shift(p *position, mover side, m move) pair {
	fromWhite, fromBlack := p.kingDistances()
	// A pass has no piece, and so changes nothing.
	change := e.standingOf(mover, landing(m)).at(destination(m), fromWhite, fromBlack) -
		e.standingOf(mover, m.Piece()).at(origin(m), fromWhite, fromBlack)
	if m.Captured() != 0 {
		change -= e.standingOf(mover^1, m.Captured()).at(victimSquare(m)&63, fromWhite, fromBlack)
	}
	return change
}
