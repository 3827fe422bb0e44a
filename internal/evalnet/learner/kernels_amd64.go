//go:build !purego

package learner

import (
	"golang.org/x/sys/cpu"

	"github.com/sentei/sentei/internal/evalnet"
)

func backward(gradient []float32, inputs []uint16, sums []int16, units int, h *head, slope float32) {
	// The cache sets its pace, so AVX-512 is no faster.
	if cpu.X86.HasAVX2 {
		backwardAVX2(&gradient[0], &inputs[0], len(inputs)/2, &sums[0], units, h, slope)
	} else {
		backwardPortable(gradient, inputs, sums, units, h, slope)
	}
}

func add(to, from []float32) {
	if cpu.X86.HasAVX2 && len(to)%evalnet.Block == 0 {
		addAVX2(&to[0], &from[0], len(to))
	} else {
		addPortable(to, from)
	}
}

func round(rows []int16, units int, own, shared []float32, scale float32) {
	if cpu.X86.HasAVX2 {
		roundAVX2(&rows[0], units, &own[0], &shared[0], len(own), scale)
	} else {
		roundPortable(rows, units, own, shared, scale)
	}
}

// The counts are above zero.

//go:noescape
func backwardAVX2(gradient *float32, inputs *uint16, count int, sums *int16, units int, h *head, slope float32)

//go:noescape
func addAVX2(to, from *float32, count int)

//go:noescape
func roundAVX2(rows *int16, units int, own, shared *float32, count int, scale float32)
