//go:build !purego

package search

// greatest returns the greatest of keys, which is not empty.
func greatest(keys []int32) int32 {
	if len(keys) >= 8 {
		return greatestNEON(&keys[0], len(keys))
	}
	return greatestPortable(keys)
}

// greatestNEON needs at least eight keys.
//
//go:noescape
func greatestNEON(keys *int32, count int) int32
