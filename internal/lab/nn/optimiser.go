package nn

import (
	"math"
	"slices"

	"github.com/sentei/sentei/internal/evalnet/adam"
)

// optimiser holds Adam's moments for the parameters that have gradients.
type optimiser struct{ params, means, squares []*Param }

func newOptimiser(params []*Param) optimiser {
	params = slices.DeleteFunc(slices.Clone(params), func(p *Param) bool { return p.Grad == nil })
	return optimiser{params, shadows(params, "mean of "), shadows(params, "square of ")}
}

// step makes the update of that number. Parameters of one row, such as biases, are spared the decay.
func (o optimiser) step(number int, rate, decay float64) {
	const floor = 1e-30
	matrix, row := adam.NewStep(number, rate, decay, floor), adam.NewStep(number, rate, 0, floor)
	for i, p := range o.params {
		step := &row
		if p.Value.Rows > 1 {
			step = &matrix
		}
		step.Apply(p.Value.Data, p.Grad.Data, o.means[i].Value.Data, o.squares[i].Value.Data)
	}
}

// shadows returns zeros in the shapes of params.
func shadows(params []*Param, prefix string) []*Param {
	copies := make([]*Param, len(params))
	for i, p := range params {
		copies[i] = &Param{Name: prefix + p.Name, Value: NewMatrix(p.Value.Rows, p.Value.Cols)}
	}
	return copies
}

// Schedule gives the learning rate after a number of epochs, whole or not.
type Schedule func(epochs float64) float64

// Exponential multiplies the rate by a factor after each epoch.
func Exponential(rate, factor float64) Schedule {
	return func(epochs float64) float64 { return rate * math.Pow(factor, math.Floor(epochs)) }
}

// Cosine rises to the rate over the first fiftieth of that many epochs, and
// falls to zero along half a wave.
func Cosine(rate float64, length int) Schedule {
	return func(epochs float64) float64 {
		done := min(epochs/float64(length), 1)
		return rate * min(0.05+50*done, 1) * (1 + math.Cos(math.Pi*done)) / 2
	}
}
