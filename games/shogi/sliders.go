package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// Only the seven inner squares of a line can block it, so they index a table
// of what a slider on that line reaches. A rank and both diagonals have one
// square on each file: they share a table whose entries hold whole files, which
// the line's mask then cuts down. The tables are small, to stay in the cache.
const innerPatterns = 128

var (
	// spanReached is indexed by the slider's file and by line.blockers, and leads to spans.
	spanReached [16][innerPatterns]uint8
	// spans holds the files from one to another, by their numbers in four bits each.
	spans [256]bitboard
	// ranksReached is indexed by the slider's rank and its file's inner squares.
	ranksReached [16][innerPatterns]uint16
	crossings    [squareSlots]crossing
)

// crossing holds the lines through a square.
type crossing struct {
	row, rising, falling line
	column               bitboard
	file, rank           uint8
	// columnShift brings the inner squares of the file down to bit 0.
	columnShift uint8
}

// line is a rank or a diagonal.
type line struct {
	squares bitboard
	inner   uint64
}

// innerFiles packs files 2 to 8 into a word, with file 8 in the place of file 1.
func (b bitboard) innerFiles() uint64 { return b.lo&^fullFile | b.hi&fullFile }

// blockers returns a bit for each inner file on which the line is occupied. The
// sum carries a file's one square up to its top bit, and the product gathers those.
func (l *line) blockers(innerFiles uint64) uint64 {
	const gather = 1<<49 | 1<<41 | 1<<33 | 1<<25 | 1<<17 | 1<<9 | 1<<1
	return ((innerFiles&l.inner + topRank*0xff) & (topRank << 8)) * gather >> 57
}

func fileAttacks(from games.Square, occupied bitboard) bitboard {
	c := &crossings[from&127]
	inner := (occupied.lo&c.column.lo | occupied.hi&c.column.hi) >> (c.columnShift & 63)
	ranks := uint64(ranksReached[c.rank&15][inner&127]) * topRank
	return bitboard{ranks & c.column.lo, ranks & c.column.hi}
}

// lanceAttacks needs no table, as a lance's squares are neighbouring bits of one word.
func lanceAttacks(side games.Side, from games.Square, occupied bitboard) bitboard {
	ahead := reach(games.NewPiece(side, lance), from)
	blockers := ahead.lo&occupied.lo | ahead.hi&occupied.hi
	open := blockers ^ (blockers - 1)
	if side == sente {
		open = ^uint64(0) << ((bits.Len64(blockers|1) - 1) & 63)
	}
	return bitboard{ahead.lo & open, ahead.hi & open}
}

func bishopAttacks(from games.Square, occupied bitboard) bitboard {
	c, inner := &crossings[from&127], occupied.innerFiles()
	files := &spanReached[c.file&15]
	return spans[files[c.rising.blockers(inner)]].and(c.rising.squares).
		or(spans[files[c.falling.blockers(inner)]].and(c.falling.squares))
}

func rookAttacks(from games.Square, occupied bitboard) bitboard {
	c := &crossings[from&127]
	return spans[spanReached[c.file&15][c.row.blockers(occupied.innerFiles())]].and(c.row.squares).
		or(fileAttacks(from, occupied))
}

// slidingKinds has a bit for each kind that slides.
const slidingKinds = 1<<lance | 1<<bishop | 1<<rook | 1<<horse | 1<<dragon

// attacks returns the squares that any piece attacks.
func attacks(piece games.Piece, from games.Square, occupied bitboard) bitboard {
	squares := reach(piece, from)
	switch kind := piece.Kind(); {
	case uint32(slidingKinds)>>kind&1 == 0:
		return squares
	case kind == lance:
		return lanceAttacks(piece.Side(), from, occupied)
	case demote(kind) == bishop:
		return squares.and(bishopAttacks(from, occupied).or(ring(from)))
	}
	return squares.and(rookAttacks(from, occupied).or(ring(from)))
}

func fillSliderTables() {
	for s := range games.Square(squareCount) {
		through := func(file, rank int) line {
			squares := walk(s, offset{file, rank}, boardSide).or(walk(s, offset{-file, -rank}, boardSide))
			return line{squares, squares.innerFiles()}
		}
		crossings[s] = crossing{
			row: through(1, 0), rising: through(1, -1), falling: through(1, 1), column: through(0, 1).squares,
			file: uint8(fileOf(s)), rank: uint8(rankOf(s)),
			columnShift: uint8(squareAt(fileOf(s), 1) % lowSquares),
		}
	}
	for place := range boardSide {
		for pattern := range uint64(innerPatterns) {
			ranksReached[place][pattern] = uint16(slide(place, pattern<<1))
			reached := slide(place, pattern&^1|pattern&1<<7) | 1<<place
			first, last := bits.TrailingZeros64(reached), bits.Len64(reached)-1
			span := uint8(first<<4 | last)
			spanReached[place][pattern] = span
			for file := first; file <= last; file++ {
				spans[span] = spans[span].or(only(squareAt(file, 0)).files())
			}
		}
	}
}

// slide returns the places that a slider reaches on a line of nine.
func slide(from int, occupied uint64) (reached uint64) {
	for _, step := range []int{-1, 1} {
		for to := from + step; to >= 0 && to < boardSide; to += step {
			reached |= 1 << to
			if occupied>>to&1 != 0 {
				break
			}
		}
	}
	return reached
}
