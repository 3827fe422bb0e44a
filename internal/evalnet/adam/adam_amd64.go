//go:build !purego

package adam

import "golang.org/x/sys/cpu"

// applyVector does as many leading elements as fill whole registers, and returns their number.
func (s *Step) applyVector(value, grad, mean, square []float32) int {
	n := len(value) &^ 7
	if n == 0 || !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return 0
	}
	applyAVX2(s, &value[0], &grad[0], &mean[0], &square[0], n)
	return n
}

//go:noescape
func applyAVX2(s *Step, value, grad, mean, square *float32, n int)
