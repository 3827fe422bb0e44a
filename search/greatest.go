package search

// greatestPortable returns the greatest of keys, which is not empty.
func greatestPortable(keys []int32) int32 {
	// Two chains of comparisons run side by side.
	best, other := keys[0], keys[len(keys)-1]
	for i := 1; i < len(keys)-1; i += 2 {
		best, other = max(best, keys[i]), max(other, keys[i+1])
	}
	return max(best, other)
}
