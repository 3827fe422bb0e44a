package chess

import "math/bits"

// A bitboard is a set of squares. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
type bitboard = uint64

// A square is masked with 63 wherever it indexes a table or counts a shift,
// which lets the compiler drop its range checks.
type square = uint

const (
	fileA       bitboard = 0x0101010101010101
	fileH                = fileA << 7
	rank1       bitboard = 0xff
	rank3                = rank1 << 16
	rank8                = rank1 << 56
	backRanks            = rank1 | rank8
	darkSquares bitboard = 0xaa55aa55aa55aa55
	everySquare          = ^bitboard(0)
)

func bit(s square) bitboard { return 1 << (s & 63) }

// first returns the lowest square of a set, or 0 for the empty set.
func first(b bitboard) square { return square(bits.TrailingZeros64(b)) & 63 }

// last returns the highest square of a set that is not empty.
func last(b bitboard) square { return square(bits.Len64(b)-1) & 63 }

func count(b bitboard) int { return bits.OnesCount64(b) }

func several(b bitboard) bool { return b&(b-1) != 0 }

func fileOf(s square) bitboard { return fileA << (s & 7) }

func rankOf(s square) bitboard { return rank1 << (s & 56) }

// colourOf returns the squares of the same colour as s.
func colourOf(s square) bitboard { return darkSquares ^ (darkSquares>>(s&63)&1 - 1) }

func homeRank(us side) bitboard { return rank1 << (56 * (us & 1)) }

// relative turns the board over for Black, so that a side's home is rank 0.
func relative(us side, s square) square { return (s ^ 56*square(us&1)) & 63 }

// advance moves every square one rank ahead. None may be on the last rank.
func advance(us side, b bitboard) bitboard { return bits.RotateLeft64(b, 8+48*int(us&1)) }

// sideways returns the squares to the left and right of a set.
func sideways(b bitboard) bitboard { return b&^fileA>>1 | b&^fileH<<1 }

// pawnCover returns the squares that a side's pawns attack.
func pawnCover(us side, pawns bitboard) bitboard { return sideways(advance(us, pawns)) }

func squareName(s square) string { return string([]byte{'a' + byte(s&7), '1' + byte(s>>3&7)}) }

func parseSquare(file, rank byte) (square, bool) {
	file, rank = file-'a', rank-'1'
	return square(rank)<<3 | square(file), file < 8 && rank < 8
}
