//go:build !purego

package adam

// applyVector does as many leading elements as fill whole registers, and returns their number.
func (s *Step) applyVector(value, grad, mean, square []float32) int {
	n := len(value) &^ 3
	if n > 0 {
		applyNEON(s, &value[0], &grad[0], &mean[0], &square[0], n)
	}
	return n
}

//go:noescape
func applyNEON(s *Step, value, grad, mean, square *float32, n int)
