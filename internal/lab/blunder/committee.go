package blunder

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/lab/nn"
)

const choosers, choiceEpochs, choiceBatch = 3, 8, 64

// committee is the choice model: the mean of networks that each missed a part of
// the games. A training sample gets its features from the one that missed it, so
// the learners trust them no more than they deserve on new games.
type committee []*chooser

func newCommittee(width int, random *rand.Rand) (c committee) {
	for number := range choosers {
		c = append(c, newChooser(number, width, random))
	}
	return c
}

func (c committee) params() (params []*nn.Param) {
	for _, member := range c {
		params = append(params, member.layers.Params()...)
	}
	return params
}

func choiceFeatures() []feature {
	return inGroup(Search, []feature{
		{name: "lure of the bad moves, by the engine", unit: "%", engine: true},
		{name: "lure of the bad moves", unit: "%"},
		{name: "lure of the moves that lose by search", unit: "%"},
		{name: "expected loss", unit: points},
		{name: "plausible moves"},
	})
}

// complete writes the choiceFeatures at the end of a row, and returns the chance
// of each move being both chosen and an error.
func (c committee) complete(row []float32, m menu) []float64 {
	var bad, losing, loss, entropy, informed float64
	lures, told := make([]float64, len(m.drops)), m
	told.informed = true
	for _, member := range c {
		out := member.forward(nn.Pass{Jobs: 1}, m, told)
		for i, drop := range m.drops {
			own, other := out.Row(i), out.Row(len(m.drops)+i)
			chosen := float64(own[attraction]) / float64(len(c))
			lures[i] += chosen * float64(own[fault])
			bad += chosen * float64(own[fault])
			losing, loss = losing+chosen*oneIf(drop >= losingDrop), loss+chosen*float64(drop)
			entropy += chosen * surprise(float64(own[attraction]))
			informed += float64(other[attraction]*other[fault]) / float64(len(c))
		}
	}
	values := []float32{
		float32(100 * informed), float32(100 * bad), float32(100 * losing), float32(loss), float32(math.Exp(entropy)),
	}
	copy(row[len(row)-len(values):], values)
	return lures
}

// trainCommittee learns from the moves that people played, at their true
// frequencies, and completes the rows of all samples.
func trainCommittee(ctx context.Context, d *data, o Options) (c committee, accuracy float64, err error) {
	c = newCommittee(choiceWidth, rand.New(rand.NewPCG(o.Seed, 0)))
	progress := o.Progress.Of("choice model", "batches")
	for number, member := range c {
		var part data
		for _, s := range d.known() {
			if s.game%choosers == number {
				part.validation = append(part.validation, s)
			} else {
				part.training = append(part.training, s)
			}
		}
		epochs, err := nn.Fit(ctx, batchTask(&part, choiceBatch, member.layers.Params(), member.measure), nn.Options{
			Epochs: choiceEpochs, Schedule: nn.Cosine(0.008, choiceEpochs), Decay: 0.3, Seed: o.Seed, Jobs: 1,
			Progress: func(done, total int) { progress(number*total+done, choosers*total) },
		})
		if err != nil {
			return nil, 0, err
		}
		accuracy += epochs[nn.BestEpoch(epochs)].Accuracy / choosers
		for _, s := range part.validation {
			committee{member}.complete(s.row, s.menu)
		}
	}
	for _, s := range d.test {
		c.complete(s.row, s.menu)
	}
	return c, accuracy, ctx.Err()
}
