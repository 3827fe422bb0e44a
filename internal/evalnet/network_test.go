package evalnet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// RandomNetwork has input weights of up to that spread, and serves the tests outside the package too.
func RandomNetwork(shape Shape, inputs, spread int) *Network {
	random, n := rand.New(rand.NewPCG(3, 4)), NewNetwork(shape, inputs)
	fill := func(weights []int16, most int) {
		for i := range weights {
			weights[i] = int16(random.IntN(2*most+1) - most)
		}
	}
	fill(n.Rows[Always*n.Units:], spread)
	fill(n.Output, MostOutput)
	fill(n.Bias, 50)
	return n
}

const testInputs = 50

func randomInputs(random *rand.Rand, count int) []uint16 {
	list := make([]uint16, count)
	for i := range list {
		list[i] = uint16(random.IntN(testInputs))
	}
	return list
}

func TestKernelsEqualThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for units := Block; units <= MostUnits; units += Block {
		// The largest weights make the sums wrap around.
		for _, spread := range []int{20, 200, 30000} {
			n := RandomNetwork(Shape{Units: units, OutputBuckets: 3}, testInputs, spread)
			for range 8 {
				on, off := randomInputs(random, random.IntN(40)), randomInputs(random, random.IntN(3))
				change := Change{[4]uint16(randomInputs(random, 4)), [4]uint16(randomInputs(random, 4))}
				bucket, mover := random.IntN(3), random.IntN(2)
				run := func(kind vectors) []int {
					n.vectors = kind
					// The last sum is a guard.
					before, after := make([]int16, 2*units+1), make([]int16, 2*units+1)
					n.Apply(before, n.Row(Always), on, off)
					n.Apply(before[units:], before, off, on[:len(on)/2])
					results := []int{n.Step(after, before, &change, bucket, mover)}
					results = append(results, n.Step(before, before, &change, bucket, 1-mover))
					for _, sum := range slices.Concat(before, after) {
						results = append(results, int(sum))
					}
					return results
				}
				want := run(noVectors)
				for kind := narrowVectors; kind <= widestVectors(); kind++ {
					if got := run(kind); !slices.Equal(got, want) {
						t.Fatalf("%d units, vectors of kind %d: got %v, want %v", units, kind, got, want)
					}
				}
			}
		}
	}
}

func TestScoreFollowsTheFormula(t *testing.T) {
	n := NewNetwork(Shape{Units: Block, OutputBuckets: 2, Alone: true}, FirstInput)
	sums := make([]int16, 2*Block)
	copy(sums, []int16{1000, One / 2, -9})
	copy(sums[Block:], []int16{-30, 2 * One, One / 4})
	copy(n.Output[2*Block:], []int16{0, 10, 16})
	copy(n.Output[3*Block:], []int16{0, 100, 64})
	n.Bias[1] = 7
	for mover, want := range []int{1030 + 2*10/4 + 2*100 + 2*64/16 + 7, -1030 + 2*10 + 2*16/16 + 2*100/4 + 7} {
		if got := n.Step(sums, sums, &Change{}, 1, mover); got != want {
			t.Errorf("side %d scores %d, want %d", mover, got, want)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, units := range []int{64, 256, 512} {
		for kind := range widestVectors() + 1 {
			b.Run(fmt.Sprintf("units=%d/vectors=%d", units, kind), func(b *testing.B) {
				n, sums := RandomNetwork(Shape{Units: units, OutputBuckets: 1}, testInputs, 20), make([]int16, 4*units)
				n.vectors = kind
				for b.Loop() {
					n.Step(sums, sums[2*units:], &Change{{2, 3, 4, 5}, {6, 7, 8, 9}}, 0, 0)
				}
			})
		}
	}
}
