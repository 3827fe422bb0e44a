package logistic

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Row is one sample.
type Row struct {
	// Columns lists the features that are not zero, from 0, each at most once.
	Columns []int
	// Values holds a value for each column. Nil means that all are 1.
	Values []float64
	// Positive is the label.
	Positive bool
	// Weight multiplies the row's loss. Zero means 1.
	Weight float64
}

// Data is a sparse matrix with a label and a weight for each row. Its zero
// value is empty. A row takes 8 bytes, and 2 for each column below 65,536
// (otherwise 4). Values and weights are kept in single precision.
type Data struct {
	blocks                 []*block
	rows, columns, entries int
}

// Bounds on a block. A row's number fits 16 bits, and its offset 32.
const (
	blockRows    = 1 << 12
	blockEntries = 1 << 24
)

// Len returns the number of rows.
func (d *Data) Len() int { return d.rows }

// Add appends a copy of a row, or says what is wrong with it.
func (d *Data) Add(row Row) error {
	columns, err := row.check()
	if err != nil {
		return fmt.Errorf("row %d: %w", d.rows+1, err)
	}
	d.openBlock().add(row, columns)
	d.rows++
	d.columns = max(d.columns, columns)
	d.entries += len(row.Columns)
	return nil
}

// check returns one more than the row's highest column.
func (r Row) check() (columns int, err error) {
	if !(r.Weight >= 0 && r.Weight <= math.MaxFloat32) {
		return 0, fmt.Errorf("weight %v is negative or out of range", r.Weight)
	}
	if r.Values != nil && len(r.Values) != len(r.Columns) {
		return 0, fmt.Errorf("%d values for %d columns", len(r.Values), len(r.Columns))
	}
	for _, value := range r.Values {
		if !(math.Abs(value) <= math.MaxFloat32) {
			return 0, errors.New("a value is not a finite single-precision number")
		}
	}
	for _, column := range r.Columns {
		if column < 0 || column >= math.MaxInt32 {
			return 0, fmt.Errorf("column %d is out of range", column)
		}
		columns = max(columns, column+1)
	}
	return columns, nil
}

// openBlock returns a block with room for a row.
func (d *Data) openBlock() *block {
	entries := 0
	if len(d.blocks) > 0 {
		last := d.blocks[len(d.blocks)-1]
		entries = int(last.starts[last.len()])
		if last.len() < blockRows && entries < blockEntries {
			return last
		}
	}
	next := &block{
		starts: make([]uint32, 1, blockRows+1),
		// Blocks are mostly alike, so this saves growing the next by steps.
		narrow:  make([]uint16, 0, entries),
		weights: make([]float32, 0, blockRows),
	}
	d.blocks = append(d.blocks, next)
	return next
}

// block is a run of rows in compressed sparse row form.
type block struct {
	starts []uint32
	// The columns are in narrow, until one needs wide.
	narrow []uint16
	wide   []uint32
	// values is nil while all are 1.
	values []float32
	// weights are negated for the negative class.
	weights []float32
}

func (b *block) len() int { return len(b.weights) }

func (b *block) add(row Row, columns int) {
	start := int(b.starts[b.len()])
	if b.wide == nil && columns > math.MaxUint16+1 {
		b.wide, b.narrow = appendAs(make([]uint32, 0, cap(b.narrow)), b.narrow), nil
	}
	if b.wide != nil {
		b.wide = appendAs(b.wide, row.Columns)
	} else {
		b.narrow = appendAs(b.narrow, row.Columns)
	}
	switch {
	case row.Values != nil:
		b.values = appendAs(padWithOnes(b.values, start), row.Values)
	case b.values != nil:
		b.values = padWithOnes(b.values, start+len(row.Columns))
	}
	b.starts = append(b.starts, uint32(start+len(row.Columns)))

	weight := float32(cmp.Or(row.Weight, 1))
	if !row.Positive {
		weight = -weight
	}
	b.weights = append(b.weights, weight)
}

func appendAs[To, From int | uint16 | uint32 | float32 | float64](to []To, from []From) []To {
	end := len(to)
	to = slices.Grow(to, len(from))[:end+len(from)]
	for i, value := range from {
		to[end+i] = To(value)
	}
	return to
}

func padWithOnes(values []float32, length int) []float32 {
	for len(values) < length {
		values = append(values, 1)
	}
	return values
}
