package logistic

import (
	"context"
	"math"

	"github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/floats"
)

// objective is the function that Fit minimises. Its argument has a weight for
// each column and then the intercept, which stays 0 if there is none.
type objective struct {
	Options
	size   int
	shards []shard

	// What evaluate found at its last point.
	value              float64
	gradient, diagonal []float64
}

// shard is a share of the rows with sums of its own. The shares depend on the
// data alone and are added in order, so rounding does not depend on Jobs.
type shard struct {
	parts            []part
	loss             float64
	vector, diagonal []float64
}

// part is a block, and what one fit remembers of it.
type part struct {
	*block
	number int
	// curvature is the second derivative of each row's weighted loss.
	curvature []float32
	// sketch is the rows that stand for the block in the Hessian.
	sketch []sketchRow
}

const (
	maxShards = 32
	// entriesPerSum keeps the adding of shards cheap beside their own work.
	entriesPerSum = 64
)

func newObjective(data *Data, o Options) *objective {
	size := data.columns + 1
	f := &objective{Options: o, size: size, gradient: make([]float64, size), diagonal: make([]float64, size)}
	f.shards = make([]shard, max(1, min(maxShards, len(data.blocks), data.entries/size/entriesPerSum)))
	for i := range f.shards {
		f.shards[i].vector, f.shards[i].diagonal = make([]float64, size), make([]float64, size)
	}
	for i, b := range data.blocks {
		s := &f.shards[i*len(f.shards)/len(data.blocks)]
		s.parts = append(s.parts, part{block: b, number: i, curvature: make([]float32, b.len())})
	}
	return f
}

// each clears the shards' vectors and visits every part, shards in parallel.
func (f *objective) each(ctx context.Context, visit func(*shard, *part)) error {
	iter.Iterator[shard]{MaxGoroutines: f.Jobs}.ForEach(f.shards, func(s *shard) {
		clear(s.vector)
		for i := 0; i < len(s.parts) && ctx.Err() == nil; i++ {
			visit(s, &s.parts[i])
		}
	})
	return ctx.Err()
}

// sumVectors sets sum to the shards' vectors plus the penalty's gradient at x.
func (f *objective) sumVectors(sum, x []float64) {
	last := f.size - 1
	floats.ScaleTo(sum, f.L2, x)
	sum[last] = 0
	for i := range f.shards {
		floats.Add(sum, f.shards[i].vector)
	}
	if f.NoIntercept {
		sum[last] = 0
	}
}

// evaluate finds the value, the gradient and the Hessian's diagonal at x, and
// each row's curvature, in one pass.
func (f *objective) evaluate(ctx context.Context, x []float64) error {
	for i := range f.shards {
		f.shards[i].loss = 0
		clear(f.shards[i].diagonal)
	}
	err := f.each(ctx, func(s *shard, p *part) {
		if p.wide != nil {
			addLoss(s, p, p.wide, x, f.PositiveWeight)
		} else {
			addLoss(s, p, p.narrow, x, f.PositiveWeight)
		}
	})
	weights := x[:f.size-1]
	f.value = f.L2 / 2 * floats.Dot(weights, weights)
	f.sumVectors(f.gradient, x)
	clear(f.diagonal)
	// The intercept has no penalty, but the diagonal only scales and must not be 0.
	floats.AddConst(f.L2, f.diagonal)
	for i := range f.shards {
		f.value += f.shards[i].loss
		floats.Add(f.diagonal, f.shards[i].diagonal)
	}
	return err
}

func addLoss[C column](s *shard, p *part, columns []C, x []float64, positiveWeight float64) {
	last := len(x) - 1
	var loss, slopes, curvatures float64
	for i, signed := range p.weights {
		row := rowOf(p.block, columns, i)
		sign, weight := -1.0, -float64(signed)
		if signed > 0 {
			sign, weight = 1, float64(signed)*positiveWeight
		}
		// One exponential, which cannot overflow, gives the loss and both derivatives.
		margin := sign * (row.dot(x) + x[last])
		odds := math.Exp(-math.Abs(margin))
		likelier := 1 / (1 + odds)
		wrong, rowLoss := odds*likelier, math.Log1p(odds)
		if margin < 0 {
			wrong, rowLoss = likelier, rowLoss-margin
		}
		slope, curvature := -sign*weight*wrong, weight*odds*likelier*likelier

		row.addDerivatives(s.vector, s.diagonal, slope, curvature)
		p.curvature[i] = float32(curvature)
		loss += weight * rowLoss
		slopes += slope
		curvatures += curvature
	}
	s.loss += loss
	s.vector[last] += slopes
	s.diagonal[last] += curvatures
}
