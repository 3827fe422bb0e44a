package nn

import (
	"math"
	"math/rand/v2"
)

// Pass says how a batch goes through a network. The zero value predicts, on all cores.
type Pass struct {
	// Training turns on dropout and the statistics of the batch.
	Training bool
	// Random is the source of a training pass's choices.
	Random *rand.Rand
	// Jobs bounds the number of threads. Zero means all cores.
	Jobs int
}

// Layer is a step of a network. One thread owns it.
type Layer interface {
	// Forward returns the output for x, which must not change before Backward.
	Forward(x *Matrix, pass Pass) *Matrix
	// Backward turns the loss's gradient by the output into that by the input.
	// It may overwrite grad.
	Backward(grad *Matrix, pass Pass) *Matrix
	// Params returns what the layer learns or stores.
	Params() []*Param
}

// Stack is a Layer made of layers, from the input on.
type Stack []Layer

// Forward implements Layer.
func (s Stack) Forward(x *Matrix, pass Pass) *Matrix {
	for _, layer := range s {
		x = layer.Forward(x, pass)
	}
	return x
}

// Backward implements Layer.
func (s Stack) Backward(grad *Matrix, pass Pass) *Matrix {
	for i := len(s) - 1; i >= 0; i-- {
		grad = s[i].Backward(grad, pass)
	}
	return grad
}

// Params implements Layer.
func (s Stack) Params() []*Param {
	var params []*Param
	for _, layer := range s {
		params = append(params, layer.Params()...)
	}
	return params
}

// Dense is the fully connected layer x·Weights + Bias.
type Dense struct {
	Weights, Bias *Param
	// First saves a product in a network's first layer: Backward returns nil.
	First bool

	in        *Matrix
	out, back Matrix
}

// NewDense returns a layer whose weights have the variance 1/inputs. With a nil
// random they are zero, ready to be loaded.
func NewDense(name string, inputs, outputs int, random *rand.Rand) *Dense {
	return &Dense{
		Weights: newParam(name+".weights", inputs, outputs, 1/math.Sqrt(float64(inputs)), random),
		Bias:    newParam(name+".bias", 1, outputs, 0, nil),
	}
}

// Forward implements Layer.
func (d *Dense) Forward(x *Matrix, pass Pass) *Matrix {
	d.in = x
	d.out.Resize(x.Rows, d.Bias.Value.Cols).fillRows(d.Bias.Value.Data)
	AddProduct(&d.out, x, d.Weights.Value, Plain, pass.Jobs)
	return &d.out
}

// Backward implements Layer.
func (d *Dense) Backward(grad *Matrix, pass Pass) *Matrix {
	grad.sumRows(d.Bias.Grad.Data)
	AddProduct(d.Weights.Grad, d.in, grad, TransposeA, pass.Jobs)
	if d.First {
		return nil
	}
	AddProduct(d.back.Resize(d.in.Rows, d.in.Cols).Zero(), grad, d.Weights.Value, TransposeB, pass.Jobs)
	return &d.back
}

// Params implements Layer.
func (d *Dense) Params() []*Param { return []*Param{d.Weights, d.Bias} }

// Apply computes the output for one example. Threads may share a layer for it.
func (d *Dense) Apply(out, x []float32) {
	copy(out, d.Bias.Value.Data)
	AddWeightedRows(out, d.Weights.Value, x)
}

// ReLU is the layer max(x, 0).
type ReLU struct{ out Matrix }

// Forward implements Layer.
func (r *ReLU) Forward(x *Matrix, _ Pass) *Matrix {
	gate(r.out.Resize(x.Rows, x.Cols).Data, x.Data, x.Data)
	return &r.out
}

// Backward implements Layer.
func (r *ReLU) Backward(grad *Matrix, _ Pass) *Matrix {
	gate(grad.Data, grad.Data, r.out.Data)
	return grad
}

// Params implements Layer.
func (*ReLU) Params() []*Param { return nil }

// Dropout is a layer that, in training, zeroes a share of its inputs and scales
// the rest up to keep their mean.
type Dropout struct {
	// Share is at least 0 and below 1.
	Share float64

	mask, out, back Matrix
}

// Forward implements Layer.
func (d *Dropout) Forward(x *Matrix, pass Pass) *Matrix {
	if !pass.Training || d.Share == 0 {
		return x
	}
	// One random number serves four inputs, and a table spares them a branch.
	factors, cut := [2]float32{float32(1 / (1 - d.Share)), 0}, uint32(d.Share*(1<<16))
	var bits uint64
	for i := range d.mask.Resize(x.Rows, x.Cols).Data {
		if i%4 == 0 {
			bits = pass.Random.Uint64()
		}
		d.mask.Data[i] = factors[(uint32(uint16(bits))-cut)>>31]
		bits >>= 16
	}
	return d.masked(&d.out, x)
}

// Backward implements Layer.
func (d *Dropout) Backward(grad *Matrix, pass Pass) *Matrix {
	if !pass.Training || d.Share == 0 {
		return grad
	}
	return d.masked(&d.back, grad)
}

func (d *Dropout) masked(out, x *Matrix) *Matrix {
	out.Resize(x.Rows, x.Cols).Zero()
	multiplyAdd(out.Data, x.Data, d.mask.Data, out.Data)
	return out
}

// Params implements Layer.
func (*Dropout) Params() []*Param { return nil }

// Embedding begins a network. It sums the rows of a table that an example
// lists: one row for a word, or several for the ones of a sparse vector of bits.
type Embedding struct {
	Table *Param

	in  [][]int32
	out Matrix
}

// NewEmbedding returns a table of random numbers, or of zeros if random is nil.
func NewEmbedding(name string, entries, width int, deviation float64, random *rand.Rand) *Embedding {
	return &Embedding{Table: newParam(name+".table", entries, width, deviation, random)}
}

// Forward returns a row for each example.
func (e *Embedding) Forward(examples [][]int32) *Matrix {
	e.in = examples
	e.out.Resize(len(examples), e.Table.Value.Cols).Zero()
	for i, listed := range examples {
		AddRows(e.out.Row(i), e.Table.Value, listed)
	}
	return &e.out
}

// Backward adds to the gradients of the rows that Forward used.
func (e *Embedding) Backward(grad *Matrix) {
	for i, listed := range e.in {
		for _, entry := range listed {
			AddScaled(e.Table.Grad.Row(int(entry)), grad.Row(i), 1)
		}
	}
}

// Params returns the table.
func (e *Embedding) Params() []*Param { return []*Param{e.Table} }
