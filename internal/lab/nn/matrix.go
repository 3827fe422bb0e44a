// Package nn is a small library for training neural networks on a processor.
//
// A batch is a [Matrix] with one example in each row. A layer's Forward returns
// a matrix that the layer owns and reuses, and Backward, which must follow the
// Forward that it belongs to, adds to the gradients of the layer's parameters.
// [Fit] runs the epochs with Adam, and a [File] stores the weights.
//
// Results do not depend on the number of threads. They differ in the last bits
// between processors with and without AVX2.
//
// A weights file is a container. Its header has a kind (compare, sequence, blunder or checkpoint),
// the rest of the model as meta, and the matrices, each with its name, rows, cols and whether it is
// compact. The matrices follow in that order, row by row. A row is float32 numbers, or if it is
// compact a float32 scale and an int16 for each column.
//
// BenchmarkProduct times the matrix product beside gonum's. It is 6.5 to 8.4 times as fast on one
// core of an AMD EPYC (Zen 5).
package nn

import (
	"math/rand/v2"
	"slices"
)

// Matrix holds numbers row by row. The zero value is empty and can be resized.
type Matrix struct {
	Rows, Cols int
	Data       []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) *Matrix {
	return &Matrix{rows, cols, make([]float32, rows*cols)}
}

// Row returns a row, which shares the matrix's numbers.
func (m *Matrix) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Slice returns the rows from one index up to another, sharing their numbers.
func (m *Matrix) Slice(from, to int) *Matrix {
	return &Matrix{to - from, m.Cols, m.Data[from*m.Cols : to*m.Cols]}
}

// Reshape returns the same numbers in rows of another length.
func (m *Matrix) Reshape(cols int) *Matrix { return &Matrix{len(m.Data) / cols, cols, m.Data} }

// Resize changes the shape, reusing memory, and returns m. The content is undefined.
func (m *Matrix) Resize(rows, cols int) *Matrix {
	m.Rows, m.Cols, m.Data = rows, cols, slices.Grow(m.Data[:0], rows*cols)[:rows*cols]
	return m
}

// Zero clears the matrix and returns it.
func (m *Matrix) Zero() *Matrix {
	clear(m.Data)
	return m
}

// fillRows copies row into every row.
func (m *Matrix) fillRows(row []float32) *Matrix {
	for i := range m.Rows {
		copy(m.Row(i), row)
	}
	return m
}

// sumRows adds every row to total.
func (m *Matrix) sumRows(total []float32) {
	for i := range m.Rows {
		AddScaled(total, m.Row(i), 1)
	}
}

func (m *Matrix) transposeInto(t *Matrix) *Matrix {
	t.Resize(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, value := range m.Row(i) {
			t.Data[j*m.Rows+i] = value
		}
	}
	return t
}

// Param is a named matrix of a model.
type Param struct {
	Name  string
	Value *Matrix
	// Grad is nil for what is stored but not learned by descent.
	Grad *Matrix
}

// newParam draws the values from a normal distribution, unless random is nil.
func newParam(name string, rows, cols int, deviation float64, random *rand.Rand) *Param {
	p := &Param{name, NewMatrix(rows, cols), NewMatrix(rows, cols)}
	if random != nil {
		for i := range p.Value.Data {
			p.Value.Data[i] = float32(random.NormFloat64() * deviation)
		}
	}
	return p
}
