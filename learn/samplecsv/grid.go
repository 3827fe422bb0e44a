package samplecsv

import (
	"math"
	"slices"
)

// GridSlots is the size of a table in which a value's bin is found with one look-up.
const GridSlots = 256

// Grid returns the finest steps of 2^shift, starting at step number first, of which GridSlots span the edges
// and a step below them. Fits reports whether each edge lies on a step.
func Grid(edges []int) (shift, first int, fits bool) {
	for len(edges) > 0 {
		first = edges[0]>>shift - 1
		if edges[len(edges)-1]>>shift-first < GridSlots && first >= math.MinInt16 && first <= math.MaxInt16 {
			break
		}
		shift++
	}
	return shift, first, !slices.ContainsFunc(edges, func(edge int) bool { return edge>>shift<<shift != edge })
}

// onGrid moves each edge up to the next step of a Grid.
func onGrid(edges []int) []int {
	for {
		shift, _, fits := Grid(edges)
		if fits {
			return slices.Compact(edges)
		}
		for i, edge := range edges {
			edges[i] = -(-edge >> shift << shift)
		}
	}
}
