// Package learner fits an evalnet.Network to scores, by AdamW.
//
// The forward pass is the network's own, in integers, so what is fitted is what plays. The gradient
// passes straight through the rounding to weights in floating point. With several buckets, a weight is
// the sum of its bucket's own part and a part that all share, which learns from every position.
//
// The backward pass and the update are divided by blocks of units. A block's weights fit a core's cache
// and no two jobs add to the same gradient, so the result does not depend on the number of jobs.
package learner

import (
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/evalnet/adam"
)

const (
	// scoreUnit is the score that an output weight of 1.0 gives an active unit.
	scoreUnit = 128
	// mostWeight keeps any sum of rounded weights within 16 bits.
	mostWeight = 2 * evalnet.One
	// momentFloor damps the inputs that are seldom on.
	momentFloor = 1e-12
	// kingBucketLag divides the steps of a king bucket's own weights, which shrink as fast as any. They
	// see few positions, and at the full rate learn more noise than the bucket is worth.
	kingBucketLag = 4
)

// Sample is a position of a batch.
type Sample struct {
	// Inputs holds the mover's view and then the other side's, which is as long.
	Inputs []uint16
	// Motifs is empty unless the network has them.
	Motifs []uint16
	// Bucket is its output bucket.
	Bucket int
	// Slope is that of the loss at its score.
	Slope float32
}

// Learner is a network in training.
type Learner struct {
	// Network holds the rounded weights.
	Network *evalnet.Network
	// worth is the layout's.
	worth  []int
	blocks []*block
	bias   table
	// sums holds the hidden sums of the batch's samples.
	sums []int16
}

// block holds the weights of evalnet.Block units.
type block struct {
	// first is the number of its first unit.
	first int
	// A bucket of rows has one for each input, and a bucket of outputs one for each view. The motifs'
	// rows are loose.
	rows, outputs table
	heads         []head
	// joined holds a sample's inputs together with its motifs.
	joined []uint16
}

// head is an output bucket, as the backward pass needs it for each view.
type head struct {
	weights [2]row
	// linear is the slope of the score in the sums that are not clipped.
	linear   [2]row
	gradient [2]row
}

type row [evalnet.Block]float32

// New returns a network for batches of up to so many samples. Its score starts as zero, or as the
// material if it stands alone.
func New(shape evalnet.Shape, layout *evalnet.Layout, batch int, random *rand.Rand) *Learner {
	inputs := len(layout.Worth)
	l := &Learner{
		Network: evalnet.NewNetwork(shape, shape.KingBuckets*inputs, layout.Motifs), worth: layout.Worth,
		bias: newTable(shape.OutputBuckets, 1, 0), sums: make([]int16, batch*2*shape.Units),
	}
	for first := 0; first < shape.Units; first += evalnet.Block {
		motifs := layout.Motifs
		if first >= evalnet.MotifUnits {
			motifs = 0
		}
		b := &block{
			first: first, heads: make([]head, shape.OutputBuckets),
			rows:    newTable(shape.KingBuckets, inputs*evalnet.Block, motifs*evalnet.Block),
			outputs: newTable(shape.OutputBuckets, 2*evalnet.Block, 0),
		}
		weights := b.rows.shared.value
		for i := range weights {
			switch input := i / evalnet.Block; {
			case input == evalnet.None || l.linear(b) && i%evalnet.Block == 0:
			case input == evalnet.Always:
				weights[i] = 0.25
			default:
				weights[i] = 0.02 * float32(random.NormFloat64())
			}
		}
		l.blocks = append(l.blocks, b)
	}
	l.Round()
	return l
}

// linear reports whether a block's first unit is not clipped.
func (l *Learner) linear(b *block) bool { return l.Network.Alone && b.first == 0 }

func (l *Learner) sumsOf(index int) []int16 { return l.sums[index*2*l.Network.Units:] }

// Score returns the output for the sample of that index in the batch. Calls for different
// samples may run at once.
func (l *Learner) Score(index int, s *Sample) int {
	n, sums, half := l.Network, l.sumsOf(index), len(s.Inputs)/2
	n.Apply(sums, n.Row(evalnet.None), s.Inputs[:half], nil)
	n.Apply(sums[n.Units:], n.Row(evalnet.None), s.Inputs[half:], nil)
	score := n.Step(sums, sums, &evalnet.Change{}, s.Bucket, 0)
	if n.Motifs {
		score += n.AddMotifs((*evalnet.MotifSums)(sums), (*evalnet.MotifSums)(sums), s.Motifs, s.Bucket)
	}
	return score
}

// Update is one step of AdamW. Steps are numbered from 1.
type Update struct {
	Number      int
	Rate, Decay float64
}

// Parts is the number of parts in which the weights learn.
func (l *Learner) Parts() int { return len(l.blocks) }

// Learn moves one part of the weights against the gradient of a batch, all of which has been scored.
// Calls for different parts may run at once.
func (l *Learner) Learn(part int, batch []Sample, u Update) {
	b := l.blocks[part]
	l.backward(b, batch)
	step := adam.NewStep(u.Number, u.Rate, u.Decay, momentFloor)
	if part == 0 {
		for i := range batch {
			l.bias.gradient[batch[i].Bucket] += batch[i].Slope * scoreUnit
		}
		l.bias.update(func(w weights, _ bool) { w.step(&step) }, l.roundBias)
	}
	b.outputs.update(func(w weights, _ bool) {
		w.step(&step)
		for i, value := range w.value {
			const most = evalnet.MostOutput * evalnet.OutputUnit / float32(scoreUnit)
			w.value[i] = min(max(value, -most), most)
		}
	}, func(bucket int) { l.roundOutputs(b, bucket) })
	b.rows.update(func(w weights, shared bool) {
		rate, decay := u.Rate, u.Decay
		if !shared {
			rate, decay = rate/kingBucketLag, decay*kingBucketLag
		}
		step := adam.NewStep(u.Number, rate, decay, momentFloor)
		unshrinking := adam.NewStep(u.Number, rate, 0, momentFloor)
		const always, first = evalnet.Always * evalnet.Block, evalnet.FirstInput * evalnet.Block
		clear(w.gradient[:always])
		w.slice(always, first).step(&unshrinking)
		w.slice(first, len(w.value)).step(&step)
	}, func(bucket int) { l.roundRows(b, bucket) })
	if b.hasMotifs() {
		b.rows.loose.step(&step)
		l.roundMotifs(b)
	}
}

// backward adds a batch to the gradients of a block's rows and outputs.
func (l *Learner) backward(b *block, batch []Sample) {
	for i := range batch {
		s := &batch[i]
		backward(b.rows.gradient, b.rowsOf(s), l.sumsOf(i)[b.first:], l.Network.Units, &b.heads[s.Bucket], s.Slope)
	}
	for bucket := range b.heads {
		h, gradient := &b.heads[bucket], b.outputs.bucket(bucket).gradient
		for view := range h.gradient {
			if l.linear(b) {
				h.gradient[view][0] = 0
			}
			for i, value := range h.gradient[view] {
				gradient[view*evalnet.Block+i] = value * (scoreUnit / float32(evalnet.One*evalnet.One))
			}
		}
		h.gradient = [2]row{}
	}
}

func (b *block) hasMotifs() bool { return len(b.rows.loose.value) > 0 }

// rowsOf returns the block's rows that a sample's views use. None keeps the two equally long.
func (b *block) rowsOf(s *Sample) []uint16 {
	if !b.hasMotifs() {
		return s.Inputs
	}
	half, firstMotif := len(s.Inputs)/2, uint16(b.rows.buckets*b.rows.size/evalnet.Block)
	b.joined = append(b.joined[:0], s.Inputs[:half]...)
	for _, motif := range s.Motifs {
		b.joined = append(b.joined, firstMotif+motif)
	}
	b.joined = append(b.joined, s.Inputs[half:]...)
	for range s.Motifs {
		b.joined = append(b.joined, evalnet.None)
	}
	return b.joined
}

// State returns all that training changes. After changing it, call Round.
func (l *Learner) State() (state [][]float32) {
	tables := []table{l.bias}
	for _, b := range l.blocks {
		tables = append(tables, b.rows, b.outputs)
	}
	for _, t := range tables {
		state = append(state, t.value, t.mean, t.square)
	}
	return state
}

// Round sets the Network from the State.
func (l *Learner) Round() {
	for bucket := range l.Network.OutputBuckets {
		l.roundBias(bucket)
		for _, b := range l.blocks {
			l.roundOutputs(b, bucket)
		}
	}
	for bucket := range l.Network.KingBuckets {
		for _, b := range l.blocks {
			l.roundRows(b, bucket)
		}
	}
	for _, b := range l.blocks {
		if b.hasMotifs() {
			l.roundMotifs(b)
		}
	}
}

func rounded(value float32, most float64) int16 {
	return int16(min(max(math.RoundToEven(float64(value)), -most), most))
}

func (l *Learner) roundBias(bucket int) {
	l.Network.Bias[bucket] = rounded(l.bias.at(bucket, 0)*scoreUnit, math.MaxInt16)
}

func (l *Learner) roundOutputs(b *block, bucket int) {
	h := &b.heads[bucket]
	for view := range h.weights {
		output := l.Network.Output[(2*bucket+view)*l.Network.Units+b.first:]
		for i := range evalnet.Block {
			h.weights[view][i] = b.outputs.at(bucket, view*evalnet.Block+i)
			output[i] = rounded(h.weights[view][i]*(scoreUnit/evalnet.OutputUnit), evalnet.MostOutput)
		}
		if l.linear(b) {
			h.linear[view][0] = float32(evalnet.One * (1 - 2*view))
		}
	}
}

func (l *Learner) roundRows(b *block, bucket int) {
	units := l.Network.Units
	rows := l.Network.Rows[bucket*len(l.worth)*units+b.first:]
	round(rows, units, b.rows.bucket(bucket).value, b.rows.shared.value, b.rows.share()*evalnet.One)
	if l.linear(b) {
		for input := range l.worth {
			rows[input*units] += int16(l.material(input))
		}
	}
}

func (l *Learner) roundMotifs(b *block) {
	values := b.rows.loose.value
	round(l.Network.MotifRows[b.first:], evalnet.MotifUnits, values, values, evalnet.One/2)
}

// material is the fixed part of an input's weight in the unit that is not clipped. Each piece is in both views.
func (l *Learner) material(input int) int { return l.worth[input] / 2 }
