package nn

import "math"

const beta1, beta2, adamEpsilon = 0.9, 0.999, 1e-8

// Adam is the optimiser of Kingma and Ba.
type Adam struct {
	// Decay shrinks the weights by this share of the rate at each step, apart from
	// their gradients. Parameters of one row, such as biases, are spared.
	Decay float64
	// Steps counts the updates so far.
	Steps int

	params, means, squares []*Param
}

// NewAdam returns an optimiser for those of the parameters that have gradients.
func NewAdam(params []*Param) *Adam {
	a := &Adam{}
	for _, p := range params {
		if p.Grad != nil {
			a.params = append(a.params, p)
		}
	}
	a.means, a.squares = shadows(a.params, "mean of "), shadows(a.params, "square of ")
	return a
}

// Step moves the parameters against their gradients, and clears those.
func (a *Adam) Step(rate float64) {
	a.Steps++
	steps := float64(a.Steps)
	step := adamStep{
		keepMean: beta1, takeMean: 1 - beta1, keepSquare: beta2, takeSquare: 1 - beta2, epsilon: adamEpsilon, floor: 1e-30,
		rate: float32(rate * math.Sqrt(1-math.Pow(beta2, steps)) / (1 - math.Pow(beta1, steps))),
	}
	for i, p := range a.params {
		if step.shrink = 1; p.Value.Rows > 1 {
			step.shrink = float32(1 - rate*a.Decay)
		}
		step.apply(p.Value.Data, p.Grad.Data, a.means[i].Value.Data, a.squares[i].Value.Data)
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
