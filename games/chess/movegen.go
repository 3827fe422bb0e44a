package chess

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// moveBuffer is where the generators write. Each takes and returns the number
// of moves in it; indexing modulo its length spares the range check.
type moveBuffer [games.MaxMoves]move

// Moves implements games.Position.
func (p *position) Moves(stages games.Stage, list []games.Move) []games.Move {
	room := list[len(list):cap(list)]
	if len(room) < games.MaxMoves {
		return p.appendMoves(stages, list)
	}
	return list[:len(list)+int(p.generate(stages, (*moveBuffer)(room)))]
}

// appendMoves serves short lists. It is apart so that Moves has a small frame.
//
//go:noinline
func (p *position) appendMoves(stages games.Stage, list []move) []move {
	var buffer moveBuffer
	return append(list, buffer[:p.generate(stages, &buffer)]...)
}

func (p *position) hasMove() bool {
	var buffer moveBuffer
	return p.generate(games.All, &buffer) != 0
}

// generate writes the legal moves of the given stages, and counts them.
func (p *position) generate(stages games.Stage, out *moveBuffer) (n uint) {
	us := p.turn & 1
	ours, theirs := p.sides[us], p.sides[us^1]
	occupied := ours | theirs
	k := p.kingSquare(us)

	var targets bitboard
	if stages&games.Noisy != 0 {
		targets = theirs
	}
	if stages&games.Quiet != 0 {
		targets |= ^occupied
	}

	if remedies := p.remedies(k); remedies != 0 {
		n = p.pawnMoves(out, stages, k, remedies)
		n = p.officerMoves(out, n, k, targets&remedies)
	}
	var rooks bitboard
	if stages&games.Quiet != 0 && p.checkers == 0 {
		for b := p.castling & ours; b != 0; b &= b - 1 {
			if between[k][first(b)]&occupied == 0 {
				rooks |= b & -b
			}
		}
	}
	steps := kingAttacks(k) & targets
	if steps|rooks == 0 {
		return n
	}
	danger := p.danger()
	n = p.emit(out, n, king, k, steps&^danger)
	for ; rooks != 0; rooks &= rooks - 1 {
		if m := p.castle(k, first(rooks), danger); m != games.NoMove {
			out[n%games.MaxMoves] = m
			n++
		}
	}
	return n
}

// remedies returns where a piece other than the king on k must land, so that no
// check is left standing.
func (p *position) remedies(k square) bitboard {
	switch {
	case p.checkers == 0:
		return everySquare
	case several(p.checkers):
		return 0
	}
	return p.checkers | between[k&63][first(p.checkers)]
}

// danger returns the squares that the opponent attacks, through the mover's king.
func (p *position) danger() bitboard {
	them := p.turn&1 ^ 1
	theirs := p.sides[them]
	occupied := theirs | p.sides[them^1]&^p.kinds[king]
	squares := pawnCover(them, theirs&p.kinds[pawn]) | kingAttacks(p.kingSquare(them))
	for b := theirs & p.kinds[knight]; b != 0; b &= b - 1 {
		squares |= knightAttacks(first(b))
	}
	for b := theirs & p.diagonalSliders(); b != 0; b &= b - 1 {
		squares |= bishopAttacks(first(b), occupied)
	}
	for b := theirs & p.orthogonalSliders(); b != 0; b &= b - 1 {
		squares |= rookAttacks(first(b), occupied)
	}
	return squares
}

// emit writes a piece's moves to each of the targets.
func (p *position) emit(out *moveBuffer, n uint, piece kind, from square, targets bitboard) uint {
	base := move(piece)*pieceUnit | move(from)*originUnit
	for ; targets != 0; targets &= targets - 1 {
		to := square(bits.TrailingZeros64(targets))
		out[n%games.MaxMoves] = base | move(to) | move(p.board[to&63]&7)*capturedUnit
		n++
	}
	return n
}

// The lowest bit of each field of a games.Move, for building moves in bulk.
const (
	pieceUnit    move = 1 << 7
	originUnit   move = 1 << 12
	capturedUnit move = 1 << 19
	promotedUnit move = 1 << 24
)

func (p *position) officerMoves(out *moveBuffer, n uint, k square, targets bitboard) uint {
	_ = out[0] // One nil check, not one for each move.
	occupied := p.occupied()
	free := p.sides[p.turn&1] &^ p.pinned
	for b := free & p.kinds[knight]; b != 0; b &= b - 1 {
		from := first(b)
		n = p.emit(out, n, knight, from, knightAttacks(from)&targets)
	}
	for b := free & p.kinds[bishop]; b != 0; b &= b - 1 {
		from := first(b)
		n = p.emit(out, n, bishop, from, bishopAttacks(from, occupied)&targets)
	}
	for b := free & p.kinds[rook]; b != 0; b &= b - 1 {
		from := first(b)
		n = p.emit(out, n, rook, from, rookAttacks(from, occupied)&targets)
	}
	for b := free & p.kinds[queen]; b != 0; b &= b - 1 {
		from := first(b)
		n = p.emit(out, n, queen, from, (bishopAttacks(from, occupied)|rookAttacks(from, occupied))&targets)
	}
	for b := p.pinned &^ (p.kinds[pawn] | p.kinds[knight]); b != 0; b &= b - 1 {
		from := first(b)
		piece := p.kindAt(from)
		n = p.emit(out, n, piece, from, officerAttacks(piece, from, occupied)&beam[k&63][from]&targets)
	}
	return n
}

// officerAttacks returns what a piece other than a pawn attacks.
func officerAttacks(piece kind, from square, occupied bitboard) bitboard {
	switch piece {
	case bishop:
		return bishopAttacks(from, occupied)
	case rook:
		return rookAttacks(from, occupied)
	case queen:
		return bishopAttacks(from, occupied) | rookAttacks(from, occupied)
	}
	return reach[white][piece&7][from&63]
}
