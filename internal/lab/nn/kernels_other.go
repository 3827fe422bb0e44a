//go:build !amd64 || purego

package nn

// With this false, the kernels below are never called.
var hasKernels bool

func tileAVX2(*float32, int, *float32, int, int, *float32, int) {}
func addScaledAVX2(_, _ *float32, _ int, _ float32)             {}
func addFourAVX2(*float32, *[4][]float32, *[4]float32, int)     {}
func multiplyAddAVX2(_, _, _, _ *float32, _ int)                {}
func gateAVX2(_, _, _ *float32, _ int)                          {}
func exponentiateAVX2(*float32, int, *[11]float32)              {}
