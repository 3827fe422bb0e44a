package learn

import (
	"context"
	"sort"

	"github.com/sentei/sentei/pruning"
)

// calibrate raises a decision's threshold as far as the allowed share of
// mistakes permits. It reads only the training games, so that the held-out
// games still measure the result.
func (t *trainer) calibrate(ctx context.Context, d pruning.Decision) error {
	type positive struct {
		depth, logit int
		weight       float64
	}
	var positives []positive
	var total float64
	features := informing(t.layouts, d)
	err := t.eachSample(ctx, d, setOf(t.split.training), func(index int, sample pruning.Sample) error {
		if !sample.Positive {
			return nil
		}
		p := positive{depth: t.depthOf(sample), weight: t.samples.Weight(index)}
		for _, feature := range features {
			p.logit += int(t.model.Weights[feature][t.layouts[feature].Index(sample.Bins)][d])
		}
		positives, total = append(positives, p), total+p.weight
		return nil
	})
	threshold := &t.model.Thresholds[d]
	// The range is the narrowest that any kind of model has.
	steps := sort.Search(pruning.LearnedKind.HighestBase()-pruning.LowestBase, func(step int) bool {
		threshold.Base = pruning.LowestBase + step + 1
		var lost float64
		for _, p := range positives {
			if p.logit < threshold.At(p.depth) {
				lost += p.weight
			}
		}
		return lost > t.WronglyPruned*total
	})
	threshold.Base = pruning.LowestBase + steps
	return err
}
