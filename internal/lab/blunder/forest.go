package blunder

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sourcegraph/conc/stream"
	"gonum.org/v1/gonum/floats"
)

const (
	// forestDepth is the thesis's. Splits are sought between quantiles.
	forestDepth, forestKnots = 25, 31
	leastLeaf                = 5
)

// grove is what the trees of a random forest share.
type grove struct {
	// bins holds each feature's bin for each sample.
	bins    [][]uint8
	errors  []uint8
	balance classWeights
}

// node sends the bins up to cut to the next node, and the others to right. A leaf,
// whose right is 0, has the share of errors.
type node struct {
	feature, right int32
	cut            uint8
	share          float32
}

type tree struct {
	*grove
	random *rand.Rand
	nodes  []node
	// gains sums each feature's fall in Gini impurity.
	gains []float64
	order []int
}

func binsOf(samples []*sample, scales []scale) [][]uint8 {
	bins := make([][]uint8, len(scales))
	for i, scale := range scales {
		bins[i] = make([]uint8, len(samples))
		for j, s := range samples {
			bins[i][j] = scale.bin(s.row[scale.column])
		}
	}
	return bins
}

// forestVotes grows a random forest on samples, and returns its log-odds for each
// of tests and the columns' importances, which sum to 1. Each tree votes as soon
// as it is grown, so only one for each job is ever in memory.
func forestVotes(
	ctx context.Context, samples, tests []*sample, columns []int, o Options, progress func(done, total int),
) (logits, importances []float64, err error) {
	scales := newScales(samples, columns, forestKnots)
	g, testBins := &grove{bins: binsOf(samples, scales), balance: balanceOf(samples)}, binsOf(tests, scales)
	for _, s := range samples {
		g.errors = append(g.errors, uint8(oneIf(s.isError)))
	}
	logits, importances = make([]float64, len(tests)), make([]float64, len(columns))
	growing := stream.New().WithMaxGoroutines(o.Jobs)
	for i := 0; i < o.Trees && ctx.Err() == nil; i++ {
		growing.Go(func() stream.Callback {
			t, votes := g.grow(rand.New(rand.NewPCG(o.Seed, uint64(i)))), make([]float64, len(tests))
			for test := range votes {
				votes[test] = t.vote(testBins, test)
			}
			return func() {
				floats.Add(logits, votes)
				floats.Add(importances, t.gains)
				progress(i+1, o.Trees)
			}
		})
	}
	growing.Wait()
	for i, sum := range logits {
		logits[i] = math.Log((sum + 0.5) / (float64(o.Trees) - sum + 0.5))
	}
	floats.Scale(1/max(floats.Sum(importances), 1e-12), importances)
	return logits, importances, ctx.Err()
}

// grow makes a tree from samples that are drawn with replacement.
func (g *grove) grow(random *rand.Rand) *tree {
	t := &tree{grove: g, random: random, gains: make([]float64, len(g.bins)), order: random.Perm(len(g.bins))}
	drawn := make([]int32, len(g.errors))
	for i := range drawn {
		drawn[i] = random.Int32N(int32(len(drawn)))
	}
	t.split(drawn, 0)
	return t
}

func (t *tree) split(samples []int32, depth int) {
	var all [2]int32
	for _, s := range samples {
		all[t.errors[s]&1]++
	}
	at, sound, errors := len(t.nodes), t.balance[0]*float64(all[0]), t.balance[1]*float64(all[1])
	t.nodes = append(t.nodes, node{share: float32(errors / (sound + errors))})
	if depth == forestDepth || len(samples) < 2*leastLeaf || all[0] == 0 || all[1] == 0 {
		return
	}
	feature, cut, gain := t.bestSplit(samples, all)
	if gain <= 0 {
		return
	}
	left := 0
	for i, s := range samples {
		if t.bins[feature][s] <= cut {
			samples[i], samples[left] = samples[left], s
			left++
		}
	}
	t.gains[feature] += gain
	t.split(samples[:left], depth+1)
	t.nodes[at] = node{feature: int32(feature), cut: cut, right: int32(len(t.nodes))}
	t.split(samples[left:], depth+1)
}

// bestSplit tries the square root of the number of features, drawn at random.
func (t *tree) bestSplit(samples []int32, all [2]int32) (feature int, cut uint8, gain float64) {
	impurity := t.impurity(all[0], all[1])
	for try := range int(math.Ceil(math.Sqrt(float64(len(t.order))))) {
		other := try + t.random.IntN(len(t.order)-try)
		t.order[try], t.order[other] = t.order[other], t.order[try]
		var histogram [forestKnots + 1][2]int32
		bins := t.bins[t.order[try]]
		for _, s := range samples {
			histogram[bins[s]%(forestKnots+1)][t.errors[s]&1]++
		}
		var sound, errors int32
		for bin, counts := range &histogram {
			sound, errors = sound+counts[0], errors+counts[1]
			if left := int(sound + errors); counts == [2]int32{} || left < leastLeaf || len(samples)-left < leastLeaf {
				continue
			}
			if g := impurity - t.impurity(sound, errors) - t.impurity(all[0]-sound, all[1]-errors); g > gain {
				feature, cut, gain = t.order[try], uint8(bin), g
			}
		}
	}
	return feature, cut, gain
}

// impurity is Gini's, times half the weight of the samples.
func (g *grove) impurity(sound, errors int32) float64 {
	a, b := g.balance[0]*float64(sound), g.balance[1]*float64(errors)
	return a * b / (a + b)
}

func (t *tree) vote(bins [][]uint8, sample int) float64 {
	at := int32(0)
	for n := t.nodes[0]; n.right != 0; n = t.nodes[at] {
		if at++; bins[n.feature][sample] > n.cut {
			at = n.right
		}
	}
	return float64(t.nodes[at].share)
}
