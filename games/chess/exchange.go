package chess

import "github.com/sentei/sentei/games"

// Exchanges count promotions, also by a pawn that recaptures, and never let a
// king take a defended piece. They ignore pins.

// ExchangeAtLeast implements games.Exchanger.
func (p *position) ExchangeAtLeast(m games.Move, threshold games.Score) bool {
	to := destination(m)
	// surplus is by how much the side that has just captured beats its goal.
	surplus := immediateGain(m) - threshold
	if surplus < 0 || m.Piece() == king {
		return surplus >= 0
	}
	occupied := p.occupiedAfter(m)
	if bit(to)&backRanks != 0 {
		return surplus >= p.exchangeLoss(to, landing(m), p.attackers(to, occupied), occupied)
	}
	exposed := worth[landing(m)]
	if surplus >= exposed {
		return true
	}
	attackers := p.attackers(to, occupied) & occupied
	for leader := p.turn & 1; ; leader ^= 1 {
		// The other side is short of its goal, and must capture to reach it.
		captors := attackers & p.sides[(leader^1)&1]
		if captors == 0 {
			return leader == p.turn
		}
		piece, captor := p.cheapest(captors)
		if piece == king {
			defended := (attackers|p.uncovered(to, captor, occupied^captor))&occupied&p.sides[leader&1] != 0
			return defended == (leader == p.turn)
		}
		surplus, exposed = exposed-surplus-1, worth[piece&7]
		if surplus >= exposed {
			return leader != p.turn
		}
		occupied ^= captor
		attackers = (attackers | p.uncovered(to, captor, occupied)) & occupied
	}
}

// exchangeLoss returns what the mover loses, at best play, once its piece has
// landed on the square.
func (p *position) exchangeLoss(to square, exposed kind, attackers, occupied bitboard) games.Score {
	var gains [32]int16
	var n uint
	attackers &= occupied
	for taker := p.turn ^ 1; ; taker ^= 1 {
		captors := attackers & p.sides[taker&1]
		if captors == 0 {
			break
		}
		piece, captor := p.cheapest(captors)
		gain := worth[exposed&7]
		if piece == pawn && bit(to)&backRanks != 0 {
			piece, gain = queen, gain+worth[queen]-worth[pawn]
		}
		gains[n%32], exposed = int16(gain), piece
		n++
		occupied ^= captor
		attackers = (attackers | p.uncovered(to, captor, occupied)) & occupied
		if piece == king {
			if attackers&^p.sides[taker&1] != 0 {
				n--
			}
			break
		}
	}
	var loss games.Score
	for ; n > 0; n-- {
		loss = max(0, games.Score(gains[(n-1)%32])-loss)
	}
	return loss
}

func immediateGain(m move) games.Score {
	return worth[m.Captured()&7] + worth[landing(m)] - worth[m.Piece()&7]
}

// occupiedAfter returns the occupied squares after a move other than castling.
func (p *position) occupiedAfter(m move) bitboard {
	to := square(m & 63)
	occupied := p.occupied()&^(1<<(m/originUnit&63)) | 1<<to
	if m.Tag() == enPassantTag {
		occupied &^= 1 << (to ^ 8)
	}
	return occupied
}

// cheapest picks the least valuable piece of a set that is not empty.
func (p *position) cheapest(pieces bitboard) (kind, bitboard) {
	for k := pawn; k < king; k++ {
		if b := pieces & p.kinds[k]; b != 0 {
			return k, b & -b
		}
	}
	return king, pieces
}

// uncovered returns the sliders that see the square once the captor has gone.
func (p *position) uncovered(to square, captor, occupied bitboard) bitboard {
	if diagonals(to)&captor != 0 {
		return bishopAttacks(to, occupied) & p.diagonalSliders()
	}
	return rookAttacks(to, occupied) & p.orthogonalSliders()
}
