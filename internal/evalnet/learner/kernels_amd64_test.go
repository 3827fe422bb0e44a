//go:build !purego

package learner

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// A processor with AVX-512 would not otherwise run this kernel.
func TestAVX2EqualsThePortableCode(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the processor lacks AVX2")
	}
	checkBackward(t, func(gradient []float32, inputs []uint16, sums []int16, units int, h *head, slope float32) {
		backwardAVX2(&gradient[0], &inputs[0], len(inputs)/2, &sums[0], units, h, slope)
	})
}
