package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

const (
	boardSide   = 9
	squareCount = boardSide * boardSide
	// squareSlots pads tables so that a masked index needs no bounds check,
	// and so that games.NoSquare, an absent king, finds an empty entry.
	squareSlots = 128
	// lowSquares is the number of squares in a bitboard's first word.
	lowSquares = 63
)

func squareAt(file, rank int) games.Square { return games.Square(file*boardSide + rank) }

func onBoard(file, rank int) bool { return uint(file) < boardSide && uint(rank) < boardSide }

func fileOf(s games.Square) int { return int(s) / boardSide }

func rankOf(s games.Square) int { return int(s) % boardSide }

// rotate returns the square as it lies once the board is turned round.
func rotate(s games.Square) games.Square { return squareCount - 1 - s }

// bitboard is a set of squares: files 1 to 7 in lo, and 8 and 9 in hi. No file
// straddles the words, and the top bit of each stays clear. It is a struct
// because the compiler keeps structs in registers, and arrays in memory.
type bitboard struct{ lo, hi uint64 }

const (
	// topRank has rank a of each file in a word.
	topRank  = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45 | 1<<54
	fullFile = 1<<boardSide - 1
	fullLow  = 1<<lowSquares - 1
	fullHigh = 1<<(squareCount-lowSquares) - 1
)

func (b bitboard) and(c bitboard) bitboard { return bitboard{b.lo & c.lo, b.hi & c.hi} }

func (b bitboard) or(c bitboard) bitboard { return bitboard{b.lo | c.lo, b.hi | c.hi} }

func (b bitboard) without(c bitboard) bitboard { return bitboard{b.lo &^ c.lo, b.hi &^ c.hi} }

func (b *bitboard) flip(c bitboard) {
	b.lo ^= c.lo
	b.hi ^= c.hi
}

func (b bitboard) complement() bitboard { return bitboard{b.lo ^ fullLow, b.hi ^ fullHigh} }

func (b bitboard) any() bool { return b.lo|b.hi != 0 }

func (b bitboard) meets(c bitboard) bool { return b.lo&c.lo|b.hi&c.hi != 0 }

func (b bitboard) has(s games.Square) bool { return b.meets(only(s)) }

func (b bitboard) count() int { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

// countNear counts a set that spans at most seven files, whose words cannot overlap.
func (b bitboard) countNear() int { return bits.OnesCount64(b.lo | b.hi) }

// first returns the lowest square of a set that is not empty.
func (b bitboard) first() games.Square {
	lowEmpty := uint64(int64(b.lo-1) >> 63)
	return games.Square(uint64(bits.TrailingZeros64(b.lo|b.hi&lowEmpty))+lowSquares&lowEmpty) & 127
}

// rest returns the set without its lowest square.
func (b bitboard) rest() bitboard {
	lowEmpty := uint64(int64(b.lo-1) >> 63)
	return bitboard{b.lo & (b.lo - 1), b.hi & (b.hi + lowEmpty)}
}

// windowReach is the most by which a square's number changes in a move of any
// piece but a bishop or a rook.
const windowReach = 11

// window packs a set of squares near centre into one word, in which bit i is
// square centre−windowReach+i. One loop then visits them all.
func (b bitboard) window(centre games.Square) uint64 {
	return bits.RotateLeft64(b.lo|bits.RotateLeft64(b.hi, -1), windowReach-int(centre))
}

// advance moves every square one rank towards side's opponent.
func (b bitboard) advance(side games.Side) bitboard {
	if side == sente {
		return bitboard{b.lo &^ topRank >> 1, b.hi &^ topRank >> 1}
	}
	return bitboard{b.lo &^ (topRank << 8) << 1, b.hi &^ (topRank << 8) << 1}
}

// surroundings returns, among others, the squares from which a side's steps and leaps land in the set.
func (b bitboard) surroundings(side games.Side) bitboard {
	leap := 2 - 4*int(side&1)
	lo, hi := b.lo|b.lo<<1|b.lo>>1|bits.RotateLeft64(b.lo, leap), b.hi|b.hi<<1|b.hi>>1|bits.RotateLeft64(b.hi, leap)
	const across, back = boardSide, lowSquares - boardSide
	return bitboard{lo | lo<<across | lo>>across | hi<<back, hi | hi<<across | hi>>across | lo>>back}
}

// files returns every square of the files on which the set has a square.
func (b bitboard) files() bitboard { return bitboard{fillFiles(b.lo), fillFiles(b.hi)} }

func fillFiles(word uint64) uint64 {
	const upperRanks = topRank * 0xff
	return ((word&upperRanks + upperRanks | word) >> 8 & topRank) * fullFile
}

func (b bitboard) squareSet() games.SquareSet {
	return games.SquareSet{b.lo | b.hi<<lowSquares, b.hi >> (64 - lowSquares)}
}
