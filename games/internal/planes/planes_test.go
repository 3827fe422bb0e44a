package planes

import (
	"math/rand/v2"
	"testing"
)

func TestTransposeKeepsEveryBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 8; size <= 64; size += 8 {
		var sets [Count]uint64
		for p := range sets {
			sets[p] = random.Uint64()
		}
		squares := make([]uint8, size)
		Transpose(squares, &sets)
		for s, got := range squares {
			var want uint8
			for p, set := range sets {
				want |= uint8(set>>s&1) << p
			}
			if got != want {
				t.Fatalf("square %d of %d is %07b, want %07b", s, size, got, want)
			}
		}
	}
}
