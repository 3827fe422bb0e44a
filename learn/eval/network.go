package eval

import (
	"context"
	"errors"
	"time"

	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/evalnet/learner"
)

const (
	// A batch grows from the least to the most size, once that still leaves enoughSteps.
	leastBatch, mostBatch, enoughSteps = 2048, 16384, 20_000
	// scoredAtOnce is how many samples a job scores at a time.
	scoredAtOnce = 128
	// saveInterval bounds what a killed training loses.
	saveInterval = time.Minute
)

// networkFit fits a network to the targets, or to what the tables get wrong.
type networkFit struct {
	*windows
	learner *learner.Learner
	batch   []learner.Sample
	// inputs holds a copy of the batch's, which every part of the learner reads in order.
	inputs [][]uint16
}

func (t *trainer) fitNetwork(ctx context.Context, tables []int16) (*evalnet.Network, error) {
	layout, size := t.seed.Layout(t.Shape), min(max(t.Epochs*t.positions/enoughSteps, leastBatch), mostBatch)
	f := networkFit{
		windows: t.newWindows(layout, tables), learner: learner.New(t.Shape, layout, size, t.random),
		batch: make([]learner.Sample, size), inputs: make([][]uint16, size/scoredAtOnce+1),
	}
	if t.From != nil {
		f.learner.Adopt(t.From.Network)
	}
	at, err := t.folder.restore(f.learner)
	if err != nil {
		return nil, err
	}
	// A step stands for more positions in a larger batch.
	decay := min(t.Decay*float64(size)/leastBatch, max(t.Decay, 0.5/t.Rate))
	total, saved := t.Epochs*t.positions, time.Now()
	for ; at.Window < f.count(); at.Window, at.Batch = at.Window+1, 0 {
		if err := f.load(at.Window); err != nil {
			return nil, err
		}
		count := len(f.places)
		for batches := (count + size - 1) / size; at.Batch < batches; at.Batch++ {
			if stopped := ctx.Err(); stopped != nil || time.Since(saved) > saveInterval {
				if err := errors.Join(stopped, t.folder.save(f.learner, at)); err != nil {
					return nil, err
				}
				saved = time.Now()
			}
			progress := (float64(at.Window) + float64(at.Batch)/float64(batches)) / float64(f.count())
			t.Progress.Of("fitting the network", "positions")(int(progress*float64(total)), total)
			at.Steps++
			update := learner.Update{Number: at.Steps, Rate: t.Rate * fade(progress), Decay: decay}
			f.step(at.Batch*count/batches, (at.Batch+1)*count/batches, update)
		}
	}
	t.Progress.Of("fitting the network", "positions")(total, total)
	return f.learner.Network, nil
}

// step learns from a range of the current window.
func (f *networkFit) step(from, to int, update learner.Update) {
	batch := f.batch[:to-from]
	spread(f.Jobs, (len(batch)+scoredAtOnce-1)/scoredAtOnce, func(_, part int) {
		first, last := part*scoredAtOnce, min((part+1)*scoredAtOnce, len(batch))
		// Copying first lets the cache misses overlap.
		words := f.inputs[part][:0]
		for i := first; i < last; i++ {
			words = append(words, f.sample(from+i)...)
		}
		f.inputs[part] = words
		for i := first; i < last; i, words = i+1, words[words[lengthWord]:] {
			s := &batch[i]
			s.Inputs, s.Motifs = words[headWords:words[motifsWord]], words[words[motifsWord]:words[lengthWord]]
			s.Bucket = int(words[bucketWord])
			score := int(int16(words[baseWord])) + f.learner.Score(i, s)
			_, slope := lossOf(float32(score), float32(words[targetWord])/wholeTarget, f.scale)
			s.Slope = float32(slope)
		}
	})
	spread(f.Jobs, f.learner.Parts(), func(_, part int) { f.learner.Learn(part, batch, update) })
}
