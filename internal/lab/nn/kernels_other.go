//go:build !amd64 || purego

package nn

func tile(c []float32, stride int, a view, panel []float32) { tilePortable(c, stride, a, panel) }

func addScaledVector(_, _ []float32, _ float32) int           { return 0 }
func addFourVector([]float32, *[4][]float32, *[4]float32) int { return 0 }
func multiplyAddVector(_, _, _, _ []float32) int              { return 0 }
func gateVector(_, _, _ []float32) int                        { return 0 }
func exponentiateVector(_ []float32, _, _ float32) int        { return 0 }
