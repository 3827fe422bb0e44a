package pruning

import "math/bits"

// binner finds a number's bin with one look-up.
type binner struct {
	// Values are shifted right as far as all edges allow, to keep table small.
	shift uint8
	first int
	table []uint8
}

func newBinner(edges []int) binner {
	if len(edges) == 0 {
		return binner{table: []uint8{0}}
	}
	all := 1 << 30
	for _, edge := range edges {
		all |= edge
	}
	b := binner{shift: uint8(bits.TrailingZeros(uint(all)))}
	b.first = edges[0]>>b.shift - 1
	b.table = make([]uint8, edges[len(edges)-1]>>b.shift-b.first+1)
	for _, edge := range edges {
		for i := edge>>b.shift - b.first; i < len(b.table); i++ {
			b.table[i]++
		}
	}
	return b
}

func (b *binner) last() uint8 { return b.table[len(b.table)-1] }

func (b *binner) bin(value int) uint8 {
	return b.table[max(0, min(value>>(b.shift&63)-b.first, len(b.table)-1))]
}
