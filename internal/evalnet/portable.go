package evalnet

// vectors names the instructions that a network's kernels use. Each kind needs those before it.
type vectors uint8

const (
	noVectors vectors = iota
	// narrowVectors are AVX2 or NEON.
	narrowVectors
	// wideVectors are AVX-512.
	wideVectors
)

func (n *Network) applyPortable(to, from []int16, on, off []uint16) {
	copy(to, from)
	for _, input := range on {
		for i, weight := range n.Row(int(input)) {
			to[i] += weight
		}
	}
	for _, input := range off {
		for i, weight := range n.Row(int(input)) {
			to[i] -= weight
		}
	}
}

// stepPortable returns the output before it is scaled, given the weights of each side's view.
func (n *Network) stepPortable(to, from []int16, change *Change, first, second []int16) (total int32) {
	units := n.Units
	for side, weights := range [2][]int16{first[:units], second[:units]} {
		c, after, before := &change[side], to[side*units:][:len(weights)], from[side*units:][:len(weights)]
		row := func(input uint16) []int16 { return n.Rows[int(input)*units:][:len(weights)] }
		on, alsoOn, off, alsoOff := row(c[0]), row(c[1]), row(c[2]), row(c[3])
		for i, weight := range weights {
			after[i] = before[i] + on[i] + alsoOn[i] - off[i] - alsoOff[i]
			active := min(max(int32(after[i]), 0), One)
			total += active * active * int32(weight)
		}
	}
	return total
}
