package nn

import (
	"math"
	"math/rand/v2"
)

// LSTM is a layer of long short-term memory. The columns of its weights hold
// the input, forget and output gates, then the candidate.
//
// A batch holds sequences of any lengths, longest first, laid out step by step:
// the first element of each, then the second of each that has one, and so on.
// No work is spent on padding.
type LSTM struct {
	// Input computes the gates' sums from the input, with their bias.
	Input *Dense
	// Recurrent adds to them from the previous output.
	Recurrent *Param
	// Steps says how many sequences of the batch reach each step. Set it before Forward.
	Steps []int

	gates                          *Matrix
	cell, squashed, out, before    Matrix
	gateGrad, cellGrad, transposed Matrix
}

// NewLSTM returns a layer with that many units. With a nil random its weights
// are zero, ready to be loaded.
func NewLSTM(name string, inputs, units int, random *rand.Rand) *LSTM {
	l := &LSTM{
		Input:     NewDense(name+".input", inputs, 4*units, random),
		Recurrent: newParam(name+".recurrent", units, 4*units, 0.5/math.Sqrt(float64(units)), random),
	}
	// A forget gate that starts open lets early gradients reach far back.
	for j := range units {
		l.Input.Bias.Value.Data[units+j] = 1
	}
	return l
}

// Forward implements Layer.
func (l *LSTM) Forward(x *Matrix, pass Pass) *Matrix {
	units := l.Recurrent.Value.Rows
	l.gates = l.Input.Forward(x, pass)
	l.cell.Resize(x.Rows, units).Zero()
	l.before.Resize(x.Rows, units).Zero()
	l.squashed.Resize(x.Rows, units)
	l.out.Resize(x.Rows, units)
	at, previous := 0, 0
	for step, count := range l.Steps {
		if step > 0 {
			before := l.before.Slice(at, at+count)
			copy(before.Data, l.out.Slice(previous, at).Data)
			copy(l.cell.Slice(at, at+count).Data, l.cell.Slice(previous, at).Data)
			AddProduct(l.gates.Slice(at, at+count), before, l.Recurrent.Value, Plain, pass.Jobs)
		}
		for i := at; i < at+count; i++ {
			advance(l.gates.Row(i), l.cell.Row(i), l.squashed.Row(i), l.out.Row(i))
		}
		at, previous = at+count, at
	}
	return &l.out
}

// advance turns the gates' sums into their values, and moves the cell one step on.
func advance(gates, cell, squashed, out []float32) {
	n := len(cell)
	Sigmoid(gates[:3*n])
	tanh(gates[3*n:])
	input, forget, output, candidate := gates[:n], gates[n:2*n], gates[2*n:3*n], gates[3*n:]
	clear(out)
	multiplyAdd(cell, cell, forget, out)
	multiplyAdd(cell, input, candidate, cell)
	copy(squashed, cell)
	tanh(squashed)
	multiplyAdd(out, output, squashed, out)
}

// Backward implements Layer.
func (l *LSTM) Backward(grad *Matrix, pass Pass) *Matrix {
	n := l.Recurrent.Value.Rows
	l.Recurrent.Value.transposeInto(&l.transposed)
	l.gateGrad.Resize(grad.Rows, 4*n)
	l.cellGrad.Resize(l.Steps[0], n).Zero()
	zeros := make([]float32, n)
	at := grad.Rows
	for step := len(l.Steps) - 1; step >= 0; step-- {
		count := l.Steps[step]
		at -= count
		for i := range count {
			cellBefore := zeros
			if step > 0 {
				cellBefore = l.cell.Row(at - l.Steps[step-1] + i)
			}
			retreat(l.gateGrad.Row(at+i), l.cellGrad.Row(i), grad.Row(at+i), l.gates.Row(at+i), l.squashed.Row(at+i),
				cellBefore)
		}
		if step > 0 {
			previous := at - l.Steps[step-1]
			AddProduct(grad.Slice(previous, previous+count), l.gateGrad.Slice(at, at+count), &l.transposed, Plain,
				pass.Jobs)
		}
	}
	AddProduct(l.Recurrent.Grad, &l.before, &l.gateGrad, TransposeA, pass.Jobs)
	return l.Input.Backward(&l.gateGrad, pass)
}

// retreat fills in the gradient of the gates' sums, and moves the cell's one step back.
func retreat(gateGrad, cellGrad, outGrad, gates, squashed, cellBefore []float32) {
	n := len(cellGrad)
	for j, s := range squashed {
		input, forget, output, candidate := gates[j], gates[n+j], gates[2*n+j], gates[3*n+j]
		cell := cellGrad[j] + outGrad[j]*output*(1-s*s)
		gateGrad[j] = cell * candidate * input * (1 - input)
		gateGrad[n+j] = cell * cellBefore[j] * forget * (1 - forget)
		gateGrad[2*n+j] = outGrad[j] * s * output * (1 - output)
		gateGrad[3*n+j] = cell * input * (1 - candidate*candidate)
		cellGrad[j] = cell * forget
	}
}

// Params implements Layer.
func (l *LSTM) Params() []*Param { return append(l.Input.Params(), l.Recurrent) }

// Memory is what an LSTM has kept of one sequence.
type Memory struct {
	// Out is the layer's latest output.
	Out []float32

	gates, cell, squashed []float32
}

// NewMemory returns the memory of an empty sequence.
func (l *LSTM) NewMemory() *Memory {
	n := l.Recurrent.Value.Rows
	return &Memory{make([]float32, n), make([]float32, 4*n), make([]float32, n), make([]float32, n)}
}

// Apply takes in the next element of one sequence. Threads may share a layer for it.
func (l *LSTM) Apply(m *Memory, x []float32) {
	l.Input.Apply(m.gates, x)
	AddWeightedRows(m.gates, l.Recurrent.Value, m.Out)
	advance(m.gates, m.cell, m.squashed, m.Out)
}
