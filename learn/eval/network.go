package eval

import (
	"context"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

const networkBatch = 2048

// sample is a position as the network sees it.
type sample struct {
	// views holds the mover's inputs, then from other on the other side's.
	views        []uint16
	other        int32
	base, target float32
}

// fitNetwork fits a network to what the tables get wrong.
func (t *trainer) fitNetwork(ctx context.Context, tables []int16) (*evalnet.Network, error) {
	samples := t.networkSamples(t.seed.With(tables, nil)())
	learner := evalnet.NewLearner(t.seed.InputCount(), t.random)
	batches := (len(samples) + networkBatch - 1) / networkBatch
	steps := t.Epochs * batches
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if step%batches == 0 {
			t.random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		}
		batch := samples[step%batches*networkBatch:]
		for _, s := range batch[:min(len(batch), networkBatch)] {
			_, slope := lossOf(s.base+learner.Score(s.views[:s.other], s.views[s.other:]), s.target, t.scale)
			learner.Backward(float32(slope))
		}
		learner.Step(t.Rate*fade(float64(step)/float64(steps)), t.Decay)
		t.Progress.Of("fitting the network", "steps")(step+1, steps)
	}
	return learner.Network(), nil
}

func (t *trainer) networkSamples(tables games.Evaluator) []sample {
	const chunk, mostInputs = 1 << 20, 256
	samples := make([]sample, 0, t.positions)
	var room []uint16
	for i := range t.training {
		t.training[i].Walk(func(p games.Position, index int) {
			if cap(room) < mostInputs {
				room = make([]uint16, 0, chunk)
			}
			mover := t.seed.Inputs(p, p.Side(), room)
			if views := t.seed.Inputs(p, p.Side().Other(), mover); len(views) > 0 {
				base, target := float32(tables.Evaluate(p)), t.training[i].targets[index]
				samples = append(samples, sample{views, int32(len(mover)), base, target})
				room = views[len(views):]
			}
		})
	}
	return samples
}
