package logistic

import (
	"context"
	"math/rand/v2"
)

// sketchRow is a row of the sketch: a sample of the rows whose Hessian is close
// to that of all, and far cheaper to multiply by.
type sketchRow struct {
	row uint16
	// curvature is divided by the chance that the row was drawn.
	curvature float32
}

// drawSketch samples the rows by their leverage: their share of the Hessian's
// diagonal, added over their columns. So each column gets about perColumn rows
// however common it is, and rows that are classified surely are seldom drawn.
func (f *objective) drawSketch(ctx context.Context, perColumn float64, round int) error {
	chances := make([]float64, f.size)
	for i, sum := range f.diagonal {
		chances[i] = perColumn / sum
	}
	return f.each(ctx, func(_ *shard, p *part) {
		random := rand.NewPCG(f.Seed, uint64(round)<<32|uint64(p.number))
		if p.wide != nil {
			drawRows(p, p.wide, chances, random)
		} else {
			drawRows(p, p.narrow, chances, random)
		}
	})
}

func drawRows[C column](p *part, columns []C, chances []float64, random *rand.PCG) {
	p.sketch = p.sketch[:0]
	for i, curvature := range p.curvature {
		chance := float64(curvature) * (rowOf(p.block, columns, i).dotSquares(chances) + chances[len(chances)-1])
		if float64(int64(random.Uint64()>>11))*0x1p-53 < chance {
			p.sketch = append(p.sketch, sketchRow{uint16(i), curvature / float32(min(chance, 1))})
		}
	}
}

// multiply sets product to the sketch's Hessian times v.
func (f *objective) multiply(ctx context.Context, product, v []float64) error {
	err := f.each(ctx, func(s *shard, p *part) {
		if p.wide != nil {
			addProduct(s.vector, p, p.wide, v)
		} else {
			addProduct(s.vector, p, p.narrow, v)
		}
	})
	f.sumVectors(product, v)
	return err
}

func addProduct[C column](product []float64, p *part, columns []C, v []float64) {
	last := len(v) - 1
	var sum float64
	for _, drawn := range p.sketch {
		row := rowOf(p.block, columns, int(drawn.row))
		scale := float64(drawn.curvature) * (row.dot(v) + v[last])
		row.addTo(product, scale)
		sum += scale
	}
	product[last] += sum
}
