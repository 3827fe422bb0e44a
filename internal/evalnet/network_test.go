package evalnet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// RandomNetwork has input weights of up to that spread, and serves the tests outside the package too.
func RandomNetwork(shape Shape, inputs, motifs, spread int) *Network {
	random, n := rand.New(rand.NewPCG(3, 4)), NewNetwork(shape, inputs, motifs)
	fill := func(weights []int16, most int) {
		for i := range weights {
			weights[i] = int16(random.IntN(2*most+1) - most)
		}
	}
	fill(n.Rows[Always*n.Units:], spread)
	fill(n.Output, MostOutput)
	fill(n.Bias, 50)
	fill(n.MotifRows, spread)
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
			n := RandomNetwork(Shape{Units: units, OutputBuckets: 3}, testInputs, testInputs, spread)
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
					if units >= MotifUnits {
						first, second := (*MotifSums)(before), (*MotifSums)(after[units:])
						results = append(results, n.AddMotifs(second, first, on, bucket))
						results = append(results, n.AddMotifs(first, first, off, bucket))
					}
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
	n := NewNetwork(Shape{Units: Block, OutputBuckets: 2, Alone: true}, FirstInput, 0)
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

func TestMotifsChangeTheScoreByTheFormula(t *testing.T) {
	n := NewNetwork(Shape{Units: MotifUnits + Block, OutputBuckets: 2, Alone: true, Motifs: true}, FirstInput, 3)
	const last = MotifUnits - 1
	from, to := MotifSums{0: -1000, 1: One, last: One / 4}, MotifSums{}
	copy(n.MotifRows[MotifUnits:], []int16{5, -One / 2})
	n.MotifRows[2*MotifUnits+last] = One
	n.Output[2*n.Units+1], n.Output[2*n.Units+last] = 10, 64
	want := 5 + 2*10/4 - 2*10 + 2*64 - 2*64/16
	if got := n.AddMotifs(&to, &from, []uint16{1, 2}, 1); got != want || to[1] != One/2 {
		t.Errorf("the score changes by %d, want %d, and the sums are %v", got, want, to)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, units := range []int{64, 256, 512} {
		for kind := range widestVectors() + 1 {
			b.Run(fmt.Sprintf("units=%d/vectors=%d", units, kind), func(b *testing.B) {
				n := RandomNetwork(Shape{Units: units, OutputBuckets: 1}, testInputs, 0, 20)
				sums := make([]int16, 4*units)
				n.vectors = kind
				for b.Loop() {
					n.Step(sums, sums[2*units:], &Change{{2, 3, 4, 5}, {6, 7, 8, 9}}, 0, 0)
				}
			})
		}
	}
}
