package adam

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestStepsFollowThePaper(t *testing.T) {
	const rate, decay = 0.1, 0.5
	random := rand.New(rand.NewPCG(1, 2))
	// Every length splits differently between the vector kernel and the portable code.
	for n := range 20 {
		value, grad, mean, square := make([]float32, n+1), make([]float32, n), make([]float32, n), make([]float32, n)
		want, m, v := make([]float64, n+1), make([]float64, n), make([]float64, n)
		for number := 1.0; number <= 5; number++ {
			for i := range grad {
				g := random.NormFloat64()
				grad[i], m[i], v[i] = float32(g), 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
				unbiased := m[i] / (1 - math.Pow(0.9, number)) / math.Sqrt(v[i]/(1-math.Pow(0.999, number)))
				want[i] -= rate * (decay*want[i] + unbiased)
			}
			step := NewStep(int(number), rate, decay, 1e-30)
			step.Apply(value[:n], grad, mean, square)
		}
		for i := range value {
			if math.Abs(float64(value[i])-want[i]) > 1e-4 || i < n && grad[i] != 0 {
				t.Fatalf("of %d values, number %d is %v, want %v; the gradients are %v", n, i, value[i], want[i], grad)
			}
		}
	}
}
