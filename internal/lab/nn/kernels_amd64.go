//go:build !purego

package nn

import (
	"math"

	"golang.org/x/sys/cpu"
)

func hasKernels() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// vectorPart returns how many elements of x fill whole registers.
func vectorPart(x []float32) int {
	if !hasKernels() {
		return 0
	}
	return len(x) &^ 7
}

func tile(c []float32, stride int, a view, panel []float32) {
	if !hasKernels() {
		tilePortable(c, stride, a, panel)
		return
	}
	tileAVX2(&c[0], stride, &a.data[0], a.row, a.col, &panel[0], len(panel)/tileCols)
}

func addScaledVector(sum, x []float32, scale float32) int {
	n := vectorPart(sum)
	if n > 0 {
		addScaledAVX2(&sum[0], &x[0], n, scale)
	}
	return n
}

func addFourVector(sum []float32, rows *[4][]float32, scales *[4]float32) int {
	n := vectorPart(sum)
	if n > 0 {
		addFourAVX2(&sum[0], rows, scales, n)
	}
	return n
}

func multiplyAddVector(out, a, b, c []float32) int {
	n := vectorPart(out)
	if n > 0 {
		multiplyAddAVX2(&out[0], &a[0], &b[0], &c[0], n)
	}
	return n
}

func gateVector(out, x, by []float32) int {
	n := vectorPart(out)
	if n > 0 {
		gateAVX2(&out[0], &x[0], &by[0], n)
	}
	return n
}

// exponentiateVector works in base 2. The whole part of the power goes into the
// exponent's bits, and the rest through six terms of the Taylor series.
func exponentiateVector(x []float32, scale, shift float32) int {
	const ln2, limit = math.Ln2, exponentLimit * math.Log2E
	n := vectorPart(x)
	if n > 0 {
		exponentiateAVX2(&x[0], n, &[11]float32{
			scale * math.Log2E, shift * math.Log2E, -limit, limit,
			ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720, ln2 * ln2 * ln2 * ln2 * ln2 / 120,
			ln2 * ln2 * ln2 * ln2 / 24, ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1,
		})
	}
	return n
}

//go:noescape
func tileAVX2(c *float32, stride int, a *float32, row, col int, panel *float32, steps int)

// In the kernels below, n is a positive multiple of 8.

//go:noescape
func addScaledAVX2(sum, x *float32, n int, scale float32)

//go:noescape
func addFourAVX2(sum *float32, rows *[4][]float32, scales *[4]float32, n int)

//go:noescape
func multiplyAddAVX2(out, a, b, c *float32, n int)

//go:noescape
func gateAVX2(out, x, by *float32, n int)

//go:noescape
func exponentiateAVX2(x *float32, n int, constants *[11]float32)
