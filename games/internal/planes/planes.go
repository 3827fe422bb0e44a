// Package planes turns sets of squares into a byte for each square, so that one
// look-up tells which of the sets hold it. It also hashes them.
package planes

import "encoding/binary"

// Count is the number of sets.
const Count = 6

// spread has a 1 in each byte whose bit is set in the index.
var spread = func() (table [256]uint64) {
	for set := range table {
		for bit := range 8 {
			table[set] |= uint64(set>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// Transpose sets bit p of squares[s] to bit s of sets[p]. The length of squares is a
// multiple of 8, up to 64.
func Transpose(squares []uint8, sets *[Count]uint64) {
	a, b, c, d, e, f := sets[0], sets[1], sets[2], sets[3], sets[4], sets[5]
	for ; len(squares) >= 8; squares = squares[8:] {
		eight := spread[uint8(f)]*2 + spread[uint8(e)]
		eight = eight*2 + spread[uint8(d)]
		eight = eight*2 + spread[uint8(c)]
		eight = eight*2 + spread[uint8(b)]
		binary.LittleEndian.PutUint64(squares, eight*2+spread[uint8(a)])
		a, b, c, d, e, f = a>>8, b>>8, c>>8, d>>8, e>>8, f>>8
	}
}
