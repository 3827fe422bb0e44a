package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// drops adds the legal drops on the given empty squares.
func (p *position) drops(buffer *moveBuffer, n int, squares bitboard) int {
	us := p.side
	held := p.now.hands[us&1]
	if held.has(pawn) {
		n = emitDrops(buffer, n, games.NewDrop(0, pawn), p.pawnDrops(squares))
	}
	if held>>(lance*8) == 0 {
		return n
	}

	// Kinds that may go farther come first, so each rank takes a prefix.
	var kinds dropKinds
	count := 0
	for _, kind := range [...]games.Kind{gold, silver, rook, bishop} {
		kinds[count&7] = games.NewDrop(0, kind)
		count += min(held.count(kind), 1)
	}
	anywhere := count
	kinds[count&7] = games.NewDrop(0, lance)
	count += min(held.count(lance), 1)
	toSecondRank := count
	kinds[count&7] = games.NewDrop(0, knight)
	count += min(held.count(knight), 1)

	if count > anywhere {
		last, lastTwo := farRanks(us, 1), farRanks(us, 2)
		n = kinds.emit(buffer, n, anywhere, squares.and(last))
		n = kinds.emit(buffer, n, toSecondRank, squares.and(lastTwo).without(last))
		squares = squares.without(lastTwo)
	}
	return kinds.emit(buffer, n, count, squares)
}

// pawnless returns the squares that the ban on a second pawn in a file, and on the last rank, leaves a side.
func (p *position) pawnless(side games.Side) bitboard {
	return p.set(pawnSet).and(p.pieces(side)).files().or(farRanks(side, 1)).complement()
}

// pawnDrops returns those of some empty squares on which a pawn may be dropped.
func (p *position) pawnDrops(squares bitboard) bitboard {
	us := p.side
	squares = squares.and(p.pawnless(us))
	checking := reach(games.NewPiece(us.Other(), pawn), p.king(us.Other()))
	if squares.meets(checking) && p.contactCheckMates(games.NoSquare, checking.first(), pawn) {
		return squares.without(checking)
	}
	return squares
}

func emitDrops(buffer *moveBuffer, n int, base games.Move, squares bitboard) int {
	for word := squares.lo; word != 0; word &= word - 1 {
		buffer[n&bufferMask] = base + games.Move(bits.TrailingZeros64(word))
		n++
	}
	for word := squares.hi; word != 0; word &= word - 1 {
		buffer[n&bufferMask] = base + lowSquares + games.Move(bits.TrailingZeros64(word))
		n++
	}
	return n
}

// dropKinds holds a drop on square 0 for each kind in hand other than the pawn.
type dropKinds [8]games.Move

// emit adds drops of the first count kinds on each square.
func (k *dropKinds) emit(buffer *moveBuffer, n, count int, squares bitboard) int {
	switch {
	case count == 0:
		return n
	case count == 1:
		return emitDrops(buffer, n, k[0], squares)
	case count <= 3:
		return k.emitThree(buffer, k.emitThree(buffer, n, count, 0, squares.lo), count, lowSquares, squares.hi)
	}
	return k.emitSix(buffer, k.emitSix(buffer, n, count, 0, squares.lo), count, lowSquares, squares.hi)
}

// emitThree and emitSix write a fixed number of moves for each square and keep
// count of them, which is faster than an inner loop.
func (k *dropKinds) emitThree(buffer *moveBuffer, n, count int, first games.Move, word uint64) int {
	a, b, c := k[0]+first, k[1]+first, k[2]+first
	for ; word != 0 && uint(n) < games.MaxMoves-3; word &= word - 1 {
		to, out := games.Move(bits.TrailingZeros64(word)), (*[3]games.Move)(buffer[n:])
		out[0], out[1], out[2] = a+to, b+to, c+to
		n += count
	}
	return n
}

func (k *dropKinds) emitSix(buffer *moveBuffer, n, count int, first games.Move, word uint64) int {
	a, b, c, d, e, f := k[0]+first, k[1]+first, k[2]+first, k[3]+first, k[4]+first, k[5]+first
	for ; word != 0 && uint(n) < games.MaxMoves-6; word &= word - 1 {
		to, out := games.Move(bits.TrailingZeros64(word)), (*[6]games.Move)(buffer[n:])
		out[0], out[1], out[2], out[3], out[4], out[5] = a+to, b+to, c+to, d+to, e+to, f+to
		n += count
	}
	return n
}
