package learner

import "github.com/sentei/sentei/internal/evalnet"

// backwardPortable adds one sample to the gradients of a block's rows and of its head. The sums of
// the second view lie so many units after the first's. The conversions keep the compiler from fusing
// operations, as the vector kernels do not.
func backwardPortable(gradient []float32, inputs []uint16, sums []int16, units int, h *head, slope float32) {
	var backs [2]row
	for view := range backs {
		back := &backs[view]
		for i, sum := range sums[view*units:][:evalnet.Block] {
			active := float32(min(max(sum, 0), evalnet.One))
			share := slope * active
			h.gradient[view][i] += float32(share * active)
			if sum < evalnet.One {
				back[i] = share * h.weights[view][i]
			}
			back[i] += float32(slope * h.linear[view][i])
		}
	}
	half := len(inputs) / 2
	for i := half - 1; i >= 0; i-- {
		for view := range backs {
			addPortable(gradient[int(inputs[view*half+i])*evalnet.Block:][:evalnet.Block], backs[view][:])
		}
	}
}

func addPortable(to, from []float32) {
	for i, value := range from[:len(to)] {
		to[i] += value
	}
}

// roundPortable scales the sums of two parts, and writes each block of them to a row of so many units.
func roundPortable(rows []int16, units int, own, shared []float32, scale float32) {
	for i, value := range own {
		rows[i/evalnet.Block*units+i%evalnet.Block] = rounded((value+shared[i])*scale, mostWeight)
	}
}
