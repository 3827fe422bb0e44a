package logistic

// The inner loops. Each reads one row, for either width of column, and skips
// the multiplications when all values are 1.

type column interface{ uint16 | uint32 }

// sparseRow is a view of a row of a block.
type sparseRow[C column] struct {
	columns []C
	values  []float32
}

func rowOf[C column](b *block, columns []C, row int) sparseRow[C] {
	start, end := b.starts[row], b.starts[row+1]
	if b.values == nil {
		return sparseRow[C]{columns: columns[start:end]}
	}
	return sparseRow[C]{columns[start:end], b.values[start:end]}
}

// dot returns Σ x·v.
func (r sparseRow[C]) dot(v []float64) float64 {
	var even, odd float64
	if r.values != nil {
		for i, c := range r.columns {
			even += float64(r.values[i]) * v[c]
		}
		return even
	}
	// Two sums halve the wait for the adder.
	columns := r.columns
	for i := 1; i < len(columns); i += 2 {
		even += v[columns[i-1]]
		odd += v[columns[i]]
	}
	if len(columns)%2 == 1 {
		even += v[columns[len(columns)-1]]
	}
	return even + odd
}

// dotSquares returns Σ x²·v.
func (r sparseRow[C]) dotSquares(v []float64) float64 {
	if r.values == nil {
		return r.dot(v)
	}
	var sum float64
	for i, c := range r.columns {
		x := float64(r.values[i])
		sum += x * x * v[c]
	}
	return sum
}

// addTo adds scale·x to v.
func (r sparseRow[C]) addTo(v []float64, scale float64) {
	if r.values == nil {
		for _, c := range r.columns {
			v[c] += scale
		}
		return
	}
	for i, c := range r.columns {
		v[c] += scale * float64(r.values[i])
	}
}

// addDerivatives adds slope·x to gradient, and curvature·x² to diagonal.
func (r sparseRow[C]) addDerivatives(gradient, diagonal []float64, slope, curvature float64) {
	diagonal = diagonal[:len(gradient)]
	if r.values == nil {
		for _, c := range r.columns {
			gradient[c] += slope
			diagonal[c] += curvature
		}
		return
	}
	for i, c := range r.columns {
		x := float64(r.values[i])
		gradient[c] += slope * x
		diagonal[c] += curvature * x * x
	}
}
