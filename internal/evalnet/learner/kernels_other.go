//go:build !(amd64 || arm64) || purego

package learner

func backward(gradient []float32, inputs []uint16, sums []int16, units int, h *head, slope float32) {
	backwardPortable(gradient, inputs, sums, units, h, slope)
}

func add(to, from []float32) { addPortable(to, from) }

func round(rows []int16, units int, own, shared []float32, scale float32) {
	roundPortable(rows, units, own, shared, scale)
}
