package evalnet

import (
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/internal/evalnet/adam"
)

type floatRow [Hidden]float32

const (
	// scoreUnit is the score that an output weight of 1.0 gives an active unit.
	scoreUnit = 128
	// mostWeight keeps the output weights in range, and any sum within 16 bits.
	mostWeight = mostOutput * outputUnit / float32(scoreUnit)
	// momentFloor damps the inputs that are seldom on.
	momentFloor = 1e-12
)

// Learner is a network in floating point, with the state of AdamW.
type Learner struct {
	// The inputs' rows come first, then two of output weights, then the bias.
	weights, gradient, mean, square []floatRow
	inputs, steps                   int
	// views and active hold the last forward pass.
	views  [2][]uint16
	active [2]floatRow
}

// NewLearner returns a network with that many inputs, whose score is zero.
func NewLearner(inputs int, random *rand.Rand) *Learner {
	rows := func() []floatRow { return make([]floatRow, inputs+3) }
	l := &Learner{weights: rows(), gradient: rows(), mean: rows(), square: rows(), inputs: inputs}
	for i := range Hidden {
		l.weights[Always][i] = 0.25
		for input := FirstInput; input < inputs; input++ {
			l.weights[input][i] = 0.02 * float32(random.NormFloat64())
		}
	}
	return l
}

// Score returns the output for the mover's view and the other side's.
func (l *Learner) Score(mover, other []uint16) float32 {
	l.views = [2][]uint16{mover, other}
	total := l.weights[l.inputs+2][0]
	for side, view := range l.views {
		active, out := &l.active[side], &l.weights[l.inputs+side]
		gather(active, l.weights, view)
		for i, value := range active {
			// As integers, floats keep their order, and clip without a branch.
			a := math.Float32frombits(uint32(min(max(int32(math.Float32bits(value)), 0), oneBits)))
			active[i] = a
			total += a * a * out[i]
		}
	}
	return total * scoreUnit
}

// oneBits is 1.0 as a float32.
const oneBits = 0x3f800000

// Backward adds to the gradient, given the slope of the loss at the last Score.
func (l *Learner) Backward(slope float32) {
	slope *= scoreUnit
	l.gradient[l.inputs+2][0] += slope
	var back floatRow
	for side, view := range l.views {
		out, outGradient := &l.weights[l.inputs+side], &l.gradient[l.inputs+side]
		for i, a := range &l.active[side] {
			share := slope * a
			outGradient[i] += share * a
			back[i] = 2 * share * out[i]
			if a == 1 {
				back[i] = 0
			}
		}
		scatter(&back, l.gradient, view)
	}
}

// Step moves the weights against the gradient, shrinks them, and clears it.
func (l *Learner) Step(rate, decay float64) {
	l.steps++
	decaying := adam.NewStep(l.steps, rate, decay, momentFloor)
	for row := Always; row < len(l.weights); row++ {
		step, weights := decaying, &l.weights[row]
		if row == Always {
			step = adam.NewStep(l.steps, rate, 0, momentFloor)
		}
		step.Apply(weights[:], l.gradient[row][:], l.mean[row][:], l.square[row][:])
		for i, weight := range weights {
			weights[i] = min(max(weight, -mostWeight), mostWeight)
		}
	}
}

// Network rounds the weights.
func (l *Learner) Network() *Network {
	round := func(row *floatRow, unit float64) (rounded Row) {
		for i, weight := range row {
			rounded[i] = int16(math.Round(float64(weight) * unit))
		}
		return rounded
	}
	n := &Network{Rows: make([]Row, l.inputs), Bias: round(&l.weights[l.inputs+2], scoreUnit)[0]}
	for input := range n.Rows {
		n.Rows[input] = round(&l.weights[input], one)
	}
	for side := range n.Output {
		n.Output[side] = round(&l.weights[l.inputs+side], scoreUnit/outputUnit)
	}
	return n
}
