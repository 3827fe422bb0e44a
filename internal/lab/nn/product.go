package nn

import (
	"fmt"
	"sync"

	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/internal/sys/cputime"
)

// Form says which factor of a product is transposed.
type Form uint8

// The forms of a product.
const (
	Plain      Form = iota // a·b
	TransposeA             // aᵀ·b
	TransposeB             // a·bᵀ
)

const (
	// A tile of the result fills twelve of the sixteen vector registers.
	tileRows, tileCols = 6, 16
	// A block of b stays in the second cache while the rows of a pass over it.
	blockDepth, blockCols = 256, 256
	// With fewer rows than this, packing b costs more than it saves.
	fewRows = 4
	// A thread is worth starting for this many multiplications.
	workPerThread = 1 << 21
)

// view is a matrix that may be transposed: element i, j is data[i*row+j*col].
type view struct {
	data     []float32
	row, col int
}

type workspace struct {
	b [blockDepth * blockCols]float32
	a [blockDepth * tileRows]float32
	c [tileRows * tileCols]float32
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// AddProduct adds the product of a and b to c, on up to jobs threads. Zero jobs
// means all cores. It panics if the shapes do not fit.
func AddProduct(c, a, b *Matrix, form Form, jobs int) {
	left, rows, depth := view{a.Data, a.Cols, 1}, a.Rows, a.Cols
	right, inner, cols := view{b.Data, b.Cols, 1}, b.Rows, b.Cols
	switch form {
	case TransposeA:
		left, rows, depth = view{a.Data, 1, a.Cols}, a.Cols, a.Rows
	case TransposeB:
		right, inner, cols = view{b.Data, 1, b.Cols}, b.Cols, b.Rows
	}
	// The kernels check no bounds.
	if depth != inner || rows != c.Rows || cols != c.Cols || len(a.Data) < rows*depth || len(b.Data) < depth*cols ||
		len(c.Data) < rows*cols {
		panic(fmt.Sprintf("nn: a product of %d×%d and %d×%d does not fit %d×%d", rows, depth, inner, cols, c.Rows,
			c.Cols))
	}
	if form == Plain && rows < fewRows {
		for i := range rows {
			AddWeightedRows(c.Row(i), b, a.Row(i))
		}
		return
	}
	if jobs <= 0 {
		jobs = cputime.Cores()
	}
	tiles := (rows + tileRows - 1) / tileRows
	if jobs = min(jobs, tiles, rows*cols*depth/workPerThread); jobs <= 1 {
		multiplyRows(c, left, right, depth, 0, rows)
		return
	}
	var threads conc.WaitGroup
	for job := range jobs {
		from, to := tiles*job/jobs*tileRows, min(tiles*(job+1)/jobs*tileRows, rows)
		threads.Go(func() { multiplyRows(c, left, right, depth, from, to) })
	}
	threads.Wait()
}

// multiplyRows computes the rows of c from one index up to another.
func multiplyRows(c *Matrix, a, b view, depth, from, to int) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for k := 0; k < depth; k += blockDepth {
		steps := min(blockDepth, depth-k)
		for j := 0; j < c.Cols; j += blockCols {
			width := min(blockCols, c.Cols-j)
			w.packB(b.from(k, j), steps, width)
			for i := from; i < to; i += tileRows {
				height := min(tileRows, to-i)
				strip := a.from(i, k)
				if height < tileRows || strip.col != 1 {
					strip = w.packA(strip, height, steps)
				}
				for at := 0; at < width; at += tileCols {
					w.addTile(c.Data[i*c.Cols+j+at:], c.Cols, strip, w.b[at*steps:][:steps*tileCols], height,
						min(tileCols, width-at))
				}
			}
		}
	}
}

func (v view) from(i, j int) view { return view{v.data[i*v.row+j*v.col:], v.row, v.col} }

// packB lays a block out as panels of tileCols columns, padded with zeros.
func (w *workspace) packB(b view, steps, width int) {
	for at := 0; at < width; at += tileCols {
		panel, cols := w.b[at*steps:][:steps*tileCols], min(tileCols, width-at)
		if cols < tileCols {
			clear(panel)
		}
		if b.col == 1 {
			for k := range steps {
				copy(panel[k*tileCols:], b.data[k*b.row+at:][:cols])
			}
			continue
		}
		for j := range cols {
			for k, value := range b.data[(at+j)*b.col:][:steps] {
				panel[k*tileCols+j] = value
			}
		}
	}
}

// packA copies a strip that is transposed or short, padded with zeros.
func (w *workspace) packA(a view, height, steps int) view {
	if height == tileRows {
		for k := range steps {
			column := [tileRows]float32(a.data[k*a.col:])
			*(*[tileRows]float32)(w.a[k*tileRows:]) = column
		}
		return view{w.a[:], 1, tileRows}
	}
	clear(w.a[:steps*tileRows])
	for i := range height {
		for k := range steps {
			w.a[k*tileRows+i] = a.data[i*a.row+k*a.col]
		}
	}
	return view{w.a[:], 1, tileRows}
}

// addTile works on a copy where a whole tile would overhang the result.
func (w *workspace) addTile(c []float32, stride int, a view, panel []float32, height, width int) {
	if height == tileRows && width == tileCols {
		tile(c, stride, a, panel)
		return
	}
	clear(w.c[:])
	tile(w.c[:], tileCols, a, panel)
	for i := range height {
		AddScaled(c[i*stride:][:width], w.c[i*tileCols:], 1)
	}
}

// AddWeightedRows adds the product of the vector x and m to sum. It skips the
// zeros of x, which are most of what a ReLU puts out, and does not allocate.
func AddWeightedRows(sum []float32, m *Matrix, x []float32) {
	var rows [4][]float32
	var scales [4]float32
	held := 0
	for i, scale := range x {
		if scale == 0 {
			continue
		}
		rows[held], scales[held] = m.Row(i), scale
		if held++; held == len(rows) {
			addFour(sum, &rows, &scales)
			held = 0
		}
	}
	for i := range held {
		AddScaled(sum, rows[i], scales[i])
	}
}

// AddRows adds the listed rows of m to sum: the product of m and a vector of
// bits, given as the places of its ones. It does not allocate.
func AddRows(sum []float32, m *Matrix, listed []int32) {
	for ; len(listed) >= 4; listed = listed[4:] {
		rows := [4][]float32{m.Row(int(listed[0])), m.Row(int(listed[1])), m.Row(int(listed[2])), m.Row(int(listed[3]))}
		addFour(sum, &rows, &[4]float32{1, 1, 1, 1})
	}
	for _, i := range listed {
		AddScaled(sum, m.Row(int(i)), 1)
	}
}
