package learner

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentei/sentei/internal/evalnet"
)

const testInputs = 20

func newLearner(shape evalnet.Shape, worth ...int) *Learner {
	worth = append(worth, make([]int, testInputs-len(worth))...)
	layout := &evalnet.Layout{Worth: worth}
	if shape.Motifs {
		layout.Motifs = testInputs
	}
	return New(shape, layout, 16, rand.New(rand.NewPCG(1, 2)))
}

func randomFloats(random *rand.Rand, list []float32, spread float32) []float32 {
	for i := range list {
		list[i] = spread * float32(random.NormFloat64())
	}
	return list
}

func TestBackwardEqualsThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		const units = 3 * evalnet.Block
		sums, inputs := make([]int16, 2*units), make([]uint16, 2+2*random.IntN(30))
		for i := range sums {
			sums[i] = int16(32 * (random.IntN(14) - 3))
		}
		for i := range inputs {
			inputs[i] = uint16(random.IntN(testInputs))
		}
		var h head
		for view := range 2 {
			for _, r := range []*row{&h.weights[view], &h.linear[view], &h.gradient[view]} {
				randomFloats(random, r[:], 1)
			}
		}
		got, slope := randomFloats(random, make([]float32, testInputs*evalnet.Block), 1), random.Float32()-0.5
		want, wantHead := slices.Clone(got), h
		backward(got, inputs, sums, units, &h, slope)
		if backwardPortable(want, inputs, sums, units, &wantHead, slope); !slices.Equal(got, want) || h != wantHead {
			t.Fatal("the backward kernels differ")
		}
	}
}

func TestRoundingAndAddingEqualThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	const count, units = 5 * evalnet.Block, 2 * evalnet.Block
	own, shared := randomFloats(random, make([]float32, count), 1), randomFloats(random, make([]float32, count), 1)
	own[0], shared[0], own[1] = 0, 2.5/evalnet.One, 1000
	got, want := make([]int16, 5*units), make([]int16, 5*units)
	round(got, units, own, shared, evalnet.One)
	if roundPortable(want, units, own, shared, evalnet.One); !slices.Equal(got, want) {
		t.Errorf("rounded to %v, want %v", got, want)
	}
	sums := slices.Clone(own)
	add(sums, shared)
	if addPortable(own, shared); !slices.Equal(sums, own) {
		t.Errorf("added up to %v, want %v", sums, own)
	}
}

func TestAMotifLearnsAsAnInputOfTheMoversFirstUnits(t *testing.T) {
	shape := evalnet.Shape{Units: 160, KingBuckets: 2, OutputBuckets: 1, Alone: true, Motifs: true}
	l := randomLearner(shape, rand.New(rand.NewPCG(13, 14)))
	batch := []Sample{{Inputs: []uint16{1, 4, testInputs + 1, testInputs + 7}, Motifs: []uint16{0, 9}, Slope: 1}}
	l.Score(0, &batch[0])
	for _, b := range l.blocks {
		l.backward(b, batch)
		var want []float32
		if b.first < evalnet.MotifUnits {
			input := b.rows.gradient[4*evalnet.Block:][:evalnet.Block]
			want = make([]float32, testInputs*evalnet.Block)
			copy(want, input)
			copy(want[9*evalnet.Block:], input)
		}
		if got := b.rows.loose.gradient; !slices.Equal(got, want) || want != nil && slices.Max(want) == 0 {
			t.Errorf("from unit %d the gradient is %v, want %v", b.first, got, want)
		}
	}
}

// The reference is the network's formula without rounding, at the rounded weights.
func TestGradientIsTheNumericOne(t *testing.T) {
	const units = 2 * evalnet.Block
	l := newLearner(evalnet.Shape{Units: units, KingBuckets: 2, OutputBuckets: 2, Alone: true})
	random := rand.New(rand.NewPCG(7, 8))
	for _, b := range l.blocks {
		randomFloats(random, b.rows.value[evalnet.Block:], 0.15)
		randomFloats(random, b.outputs.value, 0.3)
	}
	first := l.blocks[0]
	for i := 0; i < len(first.outputs.value); i += evalnet.Block {
		first.outputs.value[i] = 0
	}
	l.Round()
	clear(l.Network.Row(evalnet.None))
	batch := []Sample{{Inputs: []uint16{1, 4, 9, testInputs + 1, testInputs + 4, testInputs + 7}, Bucket: 1, Slope: 1}}
	l.Score(0, &batch[0])
	for view := range 2 {
		for unit := range units {
			b, i, inputs := l.blocks[unit/evalnet.Block], unit%evalnet.Block, batch[0].Inputs[3*view:][:3]
			if i == 0 && view == 0 {
				l.backward(b, batch)
			}
			score := func(sum, weight float64) float64 {
				if unit == 0 {
					return sum * evalnet.One * float64(1-2*view)
				}
				return math.Pow(min(max(sum, 0), 1), 2) * weight * scoreUnit
			}
			sum, weight := 0.0, float64(b.outputs.at(1, view*evalnet.Block+i))
			for _, input := range inputs {
				sum += float64(l.Network.Row(int(input))[unit]) / evalnet.One
			}
			const nudge = 1e-6
			slope := (score(sum+nudge, weight) - score(sum, weight)) / nudge
			for got, want := range map[float32]float64{
				b.rows.gradient[int(inputs[1])*evalnet.Block+i]:    slope,
				b.outputs.bucket(1).gradient[view*evalnet.Block+i]: score(sum, weight+1) - score(sum, weight),
			} {
				if math.Abs(float64(got)-want) > 0.01 {
					t.Errorf("view %d, unit %d: gradient %v, measured %v", view, unit, got, want)
				}
			}
		}
	}
}

func TestANetworkAloneStartsAsTheMaterial(t *testing.T) {
	l := newLearner(evalnet.Shape{Units: 64, KingBuckets: 2, OutputBuckets: 1, Alone: true}, 0, 0, 900, -900, 100, -100)
	inputs := []uint16{1, 2, 5, testInputs + 1, testInputs + 3, testInputs + 4}
	if got := l.Score(0, &Sample{Inputs: inputs}); got != 800 {
		t.Errorf("a queen against a pawn scores %d", got)
	}
}

// No sum of single inputs' weights can score this, and the buckets want opposite scores.
func TestLearnsAnInteractionInEachBucket(t *testing.T) {
	for _, shape := range []evalnet.Shape{
		{Units: 64, KingBuckets: 2, OutputBuckets: 1}, {Units: 32, KingBuckets: 1, OutputBuckets: 2, Alone: true},
	} {
		l, batch, worst := newLearner(shape), make([]Sample, 8), 0
		const steps = 1500
		for step := range steps {
			worst = 0
			for i := range batch {
				base := uint16(i / 4 % shape.KingBuckets * testInputs)
				inputs := []uint16{base + evalnet.Always, base + 2 + uint16(i&1), base + 4 + uint16(i>>1&1), 0, 0, 0}
				batch[i] = Sample{Inputs: inputs, Bucket: i / 4 % shape.OutputBuckets}
				miss := l.Score(i, &batch[i]) - 100*((i^i>>1^i>>2)&1)
				batch[i].Slope, worst = float32(miss), max(worst, miss, -miss)
			}
			for part := range l.Parts() {
				l.Learn(part, batch, Update{Number: step + 1, Rate: 0.005 * (1 - float64(step)/steps)})
			}
		}
		if worst > 5 {
			t.Errorf("%+v: exclusive or is still off by %d of 100", shape, worst)
		}
	}
}

// AdamW's first step is as long as its rate.
func TestAKingBucketLearnsMoreSlowlyThanWhatAllShare(t *testing.T) {
	for buckets, want := range map[int]float64{1: 0.04, 2: 0.01} {
		shape := evalnet.Shape{Units: 32, KingBuckets: buckets, OutputBuckets: 1}
		l := randomLearner(shape, rand.New(rand.NewPCG(1, 2)))
		rows, batch := &l.blocks[0].rows, []Sample{{Inputs: []uint16{3, 4}, Slope: 1}}
		own, shared := slices.Clone(rows.bucket(0).value), slices.Clone(rows.shared.value)
		l.Score(0, &batch[0])
		l.Learn(0, batch, Update{Number: 1, Rate: 0.04})
		var ownStep, sharedStep float64
		for i := range own {
			ownStep = max(ownStep, math.Abs(float64(rows.value[i]-own[i])))
			sharedStep = max(sharedStep, math.Abs(float64(rows.shared.value[i]-shared[i])))
		}
		if math.Abs(ownStep-want) > 1e-4 || math.Abs(sharedStep-0.04) > 1e-4 {
			t.Errorf("of %d buckets, one steps by %v, and the shared part by %v", buckets, ownStep, sharedStep)
		}
	}
}
