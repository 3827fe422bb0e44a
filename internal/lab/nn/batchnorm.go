package nn

import "math"

const (
	normEpsilon = 1e-5
	// normMomentum is a batch's share in the running statistics.
	normMomentum = 0.05
)

// BatchNorm is a layer that gives each column a learned mean and deviation. It
// trains by the batch's statistics and predicts by their running averages.
type BatchNorm struct {
	Gain, Bias, Mean, Variance *Param

	centred, out Matrix
	// Each of these has a number for each column.
	inverse, scale, first, second []float32
}

// NewBatchNorm returns a layer for rows of that width.
func NewBatchNorm(name string, width int) *BatchNorm {
	row := func() []float32 { return make([]float32, width) }
	n := &BatchNorm{
		Gain: newParam(name+".gain", 1, width, 0, nil), Bias: newParam(name+".bias", 1, width, 0, nil),
		Mean:     &Param{Name: name + ".mean", Value: NewMatrix(1, width)},
		Variance: &Param{Name: name + ".variance", Value: NewMatrix(1, width)},
		inverse:  row(), scale: row(), first: row(), second: row(),
	}
	for j := range width {
		n.Gain.Value.Data[j], n.Variance.Value.Data[j] = 1, 1
	}
	return n
}

// Forward implements Layer.
func (n *BatchNorm) Forward(x *Matrix, pass Pass) *Matrix {
	mean, variance := n.Mean.Value.Data, n.Variance.Value.Data
	share := 1 / float32(x.Rows)
	if pass.Training {
		mean, variance = n.first, n.second
		clear(mean)
		clear(variance)
		for i := range x.Rows {
			AddScaled(mean, x.Row(i), share)
		}
	}
	n.centred.Resize(x.Rows, x.Cols)
	for i := range x.Rows {
		row := n.centred.Row(i)
		copy(row, x.Row(i))
		AddScaled(row, mean, -1)
		if pass.Training {
			multiplyAdd(variance, row, row, variance)
		}
	}
	if pass.Training {
		for j := range variance {
			variance[j] *= share
			n.Mean.Value.Data[j] += normMomentum * (mean[j] - n.Mean.Value.Data[j])
			n.Variance.Value.Data[j] += normMomentum * (variance[j] - n.Variance.Value.Data[j])
		}
	}
	for j := range variance {
		n.inverse[j] = inverseDeviation(variance[j])
		n.scale[j] = n.Gain.Value.Data[j] * n.inverse[j]
	}
	n.out.Resize(x.Rows, x.Cols)
	for i := range x.Rows {
		multiplyAdd(n.out.Row(i), n.centred.Row(i), n.scale, n.Bias.Value.Data)
	}
	return &n.out
}

func inverseDeviation(variance float32) float32 {
	return float32(1 / math.Sqrt(float64(max(variance, 0))+normEpsilon))
}

// Backward implements Layer, for a training pass.
func (n *BatchNorm) Backward(grad *Matrix, _ Pass) *Matrix {
	sum, moment := n.first, n.second
	clear(sum)
	clear(moment)
	grad.sumRows(sum)
	for i := range grad.Rows {
		multiplyAdd(moment, grad.Row(i), n.centred.Row(i), moment)
	}
	// Every input also moves the batch's mean and variance.
	for j, inverse := range n.inverse {
		n.Bias.Grad.Data[j] += sum[j]
		n.Gain.Grad.Data[j] += moment[j] * inverse
		through := -n.scale[j] / float32(grad.Rows)
		sum[j] *= through
		moment[j] *= through * inverse * inverse
	}
	for i := range grad.Rows {
		row := grad.Row(i)
		multiplyAdd(row, row, n.scale, sum)
		multiplyAdd(row, n.centred.Row(i), moment, row)
	}
	return grad
}

// Params implements Layer.
func (n *BatchNorm) Params() []*Param { return []*Param{n.Gain, n.Bias, n.Mean, n.Variance} }

// Fold returns one layer that predicts as x·weights + bias followed by n does.
// The bias may be nil. The layer is for Apply and Forward, and cannot be trained.
func (n *BatchNorm) Fold(weights *Matrix, bias []float32) *Dense {
	folded, shift := NewMatrix(weights.Rows, weights.Cols), NewMatrix(1, weights.Cols)
	copy(shift.Data, bias)
	scale := make([]float32, weights.Cols)
	for j := range scale {
		scale[j] = n.Gain.Value.Data[j] * inverseDeviation(n.Variance.Value.Data[j])
		shift.Data[j] = (shift.Data[j]-n.Mean.Value.Data[j])*scale[j] + n.Bias.Value.Data[j]
	}
	for i := range weights.Rows {
		multiplyAdd(folded.Row(i), weights.Row(i), scale, folded.Row(i))
	}
	return &Dense{Weights: &Param{Value: folded}, Bias: &Param{Value: shift}}
}
