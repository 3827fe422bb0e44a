// Package adam is the optimiser of Kingma and Ba, with the decoupled weight decay of Loshchilov and
// Hutter. Its results differ in the last bits between kinds of processor.
package adam

import "math"

// beta1 and beta2 are the memories of the gradient and of its square.
const beta1, beta2, epsilon = 0.9, 0.999, 1e-8

// Step holds the constants of one update, in the order that the kernel reads.
type Step struct {
	keepMean, takeMean, keepSquare, takeSquare float32
	rate, epsilon, shrink                      float32
	// floor keeps the moments of an idle weight from becoming subnormal.
	floor float32
}

// NewStep returns the update of that number, from 1, which also shrinks the values by decay times the
// rate. The floor is added to both moments; a larger one damps a weight that seldom has a gradient.
func NewStep(number int, rate, decay float64, floor float32) Step {
	n := float64(number)
	return Step{
		keepMean: beta1, takeMean: 1 - beta1, keepSquare: beta2, takeSquare: 1 - beta2,
		rate:    float32(rate * math.Sqrt(1-math.Pow(beta2, n)) / (1 - math.Pow(beta1, n))),
		epsilon: epsilon, shrink: float32(1 - rate*decay), floor: floor,
	}
}

// Apply updates the values and their moments, and clears the gradients.
func (s *Step) Apply(value, grad, mean, square []float32) {
	grad, mean, square = grad[:len(value)], mean[:len(value)], square[:len(value)]
	done := s.applyVector(value, grad, mean, square)
	s.applyPortable(value[done:], grad[done:], mean[done:], square[done:])
	clear(grad)
}

func (s *Step) applyPortable(value, grad, mean, square []float32) {
	for i, g := range grad {
		mean[i] = s.keepMean*mean[i] + s.takeMean*g + s.floor
		square[i] = s.keepSquare*square[i] + s.takeSquare*g*g + s.floor
		value[i] = s.shrink*value[i] - s.rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.epsilon)
	}
}
