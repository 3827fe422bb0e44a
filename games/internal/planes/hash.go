package planes

// Hash returns 16 bits that depend on all the squares of two planes.
func Hash(a, b uint64) uint64 {
	const first, second = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93
	h := a*first ^ b*second
	return (h ^ h>>32) * first >> 48
}
