package chess

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// pawnMoves starts the buffer with the pawns' moves, made for all pawns at once.
func (p *position) pawnMoves(out *moveBuffer, stages games.Stage, k square, remedies bitboard) (n uint) {
	_ = out[0] // One nil check, not one for each move.
	us := p.turn & 1
	empty := ^p.occupied()
	pawns := p.pieces(us, pawn)
	forward := 8 - 16*int(us)

	pushers, westward, eastward := pawns, pawns&^fileA, pawns&^fileH
	for b := pawns & p.pinned; b != 0; b &= b - 1 {
		pinned, line := b&-b, beam[k&63][first(b)]
		pushers &^= pinned &^ fileOf(k)
		westward &^= pinned &^ bits.RotateLeft64(line, 1-forward)
		eastward &^= pinned &^ bits.RotateLeft64(line, -1-forward)
	}
	victims := p.sides[us^1] & remedies
	west := bits.RotateLeft64(westward, forward-1) & victims
	east := bits.RotateLeft64(eastward, forward+1) & victims
	steps := bits.RotateLeft64(pushers, forward) & empty

	if (west|east|steps)&backRanks != 0 {
		n = p.emitPromotions(out, n, stages, west&backRanks, forward-1)
		n = p.emitPromotions(out, n, stages, east&backRanks, forward+1)
		n = p.emitPromotions(out, n, stages, steps&remedies&backRanks, forward)
	}
	if stages&games.Noisy != 0 {
		n = p.emitPawnCaptures(out, n, west&^backRanks, forward-1)
		n = p.emitPawnCaptures(out, n, east&^backRanks, forward+1)
		if to := square(p.enPassant); to != 0 {
			for b := p.enPassantCaptors(to); b != 0; b &= b - 1 {
				out[n%games.MaxMoves] = newMove(first(b), to, pawn, pawn, 0).WithTag(enPassantTag)
				n++
			}
		}
	}
	if stages&games.Quiet != 0 {
		leaps := bits.RotateLeft64(steps&(rank3<<(24*us)), forward) & empty
		n = emitPushes(out, n, steps&remedies&^backRanks, pawnBase(forward))
		n = emitPushes(out, n, leaps&remedies, pawnBase(2*forward)+move(0).WithTag(doubleStepTag))
	}
	return n
}

// A pawn's move by a given stride is pawnBase(stride) + destination×bothSquares.
const bothSquares = originUnit + 1

func pawnBase(stride int) move { return move(pawn)*pieceUnit - move(stride)*originUnit }

func emitPushes(out *moveBuffer, n uint, targets bitboard, base move) uint {
	for ; targets != 0; targets &= targets - 1 {
		out[n%games.MaxMoves] = base + move(bits.TrailingZeros64(targets))*bothSquares
		n++
	}
	return n
}

func (p *position) emitPawnCaptures(out *moveBuffer, n uint, targets bitboard, stride int) uint {
	for ; targets != 0; targets &= targets - 1 {
		to := first(targets)
		out[n%games.MaxMoves] = pawnBase(stride) + move(to)*bothSquares + move(p.board[to]&7)*capturedUnit
		n++
	}
	return n
}

func (p *position) emitPromotions(out *moveBuffer, n uint, stages games.Stage, targets bitboard, stride int) uint {
	for ; targets != 0; targets &= targets - 1 {
		to := first(targets)
		m := newMove(to-square(stride), to, pawn, p.kindAt(to), 0)
		if stages&games.Noisy != 0 {
			out[n%games.MaxMoves] = m | move(queen)*promotedUnit
			out[(n+1)%games.MaxMoves] = m | move(knight)*promotedUnit
			n += 2
		}
		if stages&games.Inferior != 0 {
			out[n%games.MaxMoves] = m | move(rook)*promotedUnit
			out[(n+1)%games.MaxMoves] = m | move(bishop)*promotedUnit
			n += 2
		}
	}
	return n
}

// enPassantCaptors returns the mover's pawns that may legally capture on target.
// Each capture is tried out, since it clears two squares and a pin mask sees one.
func (p *position) enPassantCaptors(target square) bitboard {
	us := p.turn & 1
	k, victim := p.kingSquare(us), bit(enPassantVictim(target))
	captors := pawnAttacks(us^1, target) & p.pieces(us, pawn)
	for b := captors; b != 0; b &= b - 1 {
		after := p.occupied() ^ b&-b ^ victim | bit(target)
		if p.attackers(k, after)&p.sides[us^1]&^victim != 0 {
			captors &^= b & -b
		}
	}
	return captors
}
