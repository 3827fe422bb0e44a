//go:build !purego

package search

import "golang.org/x/sys/cpu"

// vectorKeys is the number of keys in one AVX2 register.
const vectorKeys = 8

// greatest returns the greatest of keys, which is not empty. With shogi's long
// move lists the portable scan takes an eighth of a search.
func greatest(keys []int32) int32 {
	if len(keys) >= vectorKeys && cpu.X86.HasAVX2 {
		return greatestAVX2(&keys[0], len(keys))
	}
	return greatestPortable(keys)
}

// greatestAVX2 needs at least vectorKeys keys.
//
//go:noescape
func greatestAVX2(keys *int32, count int) int32
