package othello

import "math/bits"

// bitboard is a set of squares: a1 is bit 0, h1 bit 7 and h8 bit 63.
type bitboard uint64

const (
	fileA   bitboard = 0x0101010101010101
	fileH            = fileA << 7
	rim              = fileA | fileH | 0xff | 0xff<<56
	corners bitboard = 1 | 1<<7 | 1<<56 | 1<<63
)

func (b bitboard) count() int { return bits.OnesCount64(uint64(b)) }

// sideways returns the squares to the left and right of b's.
func (b bitboard) sideways() bitboard { return b<<1&^fileA | b>>1&^fileH }

// upright returns the squares above and below b's.
func (b bitboard) upright() bitboard { return b<<8 | b>>8 }

// around returns the squares next to b's, diagonals included.
func (b bitboard) around() bitboard { return b.sideways() | (b | b.sideways()).upright() }

// up returns the unbroken runs of discs that start next to from, in steps
// towards h8. A run is at most six long.
func up(from, discs bitboard, step uint) bitboard {
	run := discs & (from << step)
	run |= discs & (run << step)
	pairs := discs & (discs << step)
	run |= pairs & (run << (2 * step))
	return run | pairs&(run<<(2*step))
}

// down is up in steps towards a1.
func down(from, discs bitboard, step uint) bitboard {
	run := discs & (from >> step)
	run |= discs & (run >> step)
	pairs := discs & (discs >> step)
	run |= pairs & (run >> (2 * step))
	return run | pairs&(run>>(2*step))
}

// axis is a line through the board, with the discs that can be turned along it.
type axis struct {
	step  uint
	discs bitboard
}

// axes leaves out the outer files where a run would wrap round the board.
func axes(enemy bitboard) [4]axis {
	inner := enemy &^ (fileA | fileH)
	return [4]axis{{1, inner}, {7, inner}, {8, enemy}, {9, inner}}
}

// drops returns the squares on which own may play.
func drops(own, enemy bitboard) bitboard {
	var ends bitboard
	for _, a := range axes(enemy) {
		ends |= up(own, a.discs, a.step)<<a.step | down(own, a.discs, a.step)>>a.step
	}
	return ends &^ (own | enemy)
}

// flips returns the enemy's discs that a drop turns over.
func flips(own, enemy, drop bitboard) bitboard {
	var turned bitboard
	for _, a := range axes(enemy) {
		if run := up(drop, a.discs, a.step); run<<a.step&own != 0 {
			turned |= run
		}
		if run := down(drop, a.discs, a.step); run>>a.step&own != 0 {
			turned |= run
		}
	}
	return turned
}
