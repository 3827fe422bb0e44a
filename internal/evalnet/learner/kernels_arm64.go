//go:build !purego

package learner

import "github.com/sentei/sentei/internal/evalnet"

func backward(gradient []float32, inputs []uint16, sums []int16, units int, h *head, slope float32) {
	backwardNEON(&gradient[0], &inputs[0], len(inputs)/2, &sums[0], units, h, slope)
}

func add(to, from []float32) {
	if len(to)%evalnet.Block == 0 {
		addNEON(&to[0], &from[0], len(to))
	} else {
		addPortable(to, from)
	}
}

func round(rows []int16, units int, own, shared []float32, scale float32) {
	roundNEON(&rows[0], units, &own[0], &shared[0], len(own), scale)
}

// The counts are above zero.

//go:noescape
func backwardNEON(gradient *float32, inputs *uint16, count int, sums *int16, units int, h *head, slope float32)

//go:noescape
func addNEON(to, from *float32, count int)

//go:noescape
func roundNEON(rows *int16, units int, own, shared *float32, count int, scale float32)
