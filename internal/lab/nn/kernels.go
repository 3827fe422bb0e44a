package nn

import "math"

// Each function here lets a vector kernel do as many leading elements as it can,
// which is none on other processors, and does the rest in portable code.

// vectorPart returns how many elements of x fill whole registers.
func vectorPart(x []float32) int {
	if !hasKernels {
		return 0
	}
	return len(x) &^ 7
}

// AddScaled adds scale times x to sum. x is at least as long as sum.
func AddScaled(sum, x []float32, scale float32) {
	x, n := x[:len(sum)], vectorPart(sum)
	if n > 0 {
		addScaledAVX2(&sum[0], &x[0], n, scale)
	}
	for i := n; i < len(sum); i++ {
		sum[i] += scale * x[i]
	}
}

// addFour adds four scaled rows to sum in one pass.
func addFour(sum []float32, rows *[4][]float32, scales *[4]float32) {
	for i, row := range rows {
		rows[i] = row[:len(sum)]
	}
	n := vectorPart(sum)
	if n > 0 {
		addFourAVX2(&sum[0], rows, scales, n)
	}
	for i := n; i < len(sum); i++ {
		sum[i] += scales[0]*rows[0][i] + scales[1]*rows[1][i] + scales[2]*rows[2][i] + scales[3]*rows[3][i]
	}
}

// multiplyAdd sets out to a×b + c, element by element.
func multiplyAdd(out, a, b, c []float32) {
	a, b, c, n := a[:len(out)], b[:len(out)], c[:len(out)], vectorPart(out)
	if n > 0 {
		multiplyAddAVX2(&out[0], &a[0], &b[0], &c[0], n)
	}
	for i := n; i < len(out); i++ {
		out[i] = a[i]*b[i] + c[i]
	}
}

// gate sets out to x where by is positive, and to zero elsewhere.
func gate(out, x, by []float32) {
	x, by, n := x[:len(out)], by[:len(out)], vectorPart(out)
	if n > 0 {
		gateAVX2(&out[0], &x[0], &by[0], n)
	}
	for i := n; i < len(out); i++ {
		value := x[i]
		if by[i] <= 0 {
			value = 0
		}
		out[i] = value
	}
}

// Rectify replaces negative numbers by zero.
func Rectify(x []float32) { gate(x, x, x) }

// exponentLimit keeps exponentials, and products of two, clear of overflow and
// of the slow subnormal numbers.
const exponentLimit = 40

// exponentiate replaces each x by exp(scale×x + shift). Its kernel works in base 2: the whole part of the
// power goes into the exponent's bits, and the rest through six terms of the Taylor series.
func exponentiate(x []float32, scale, shift float32) {
	const ln2, limit = math.Ln2, exponentLimit * math.Log2E
	n := vectorPart(x)
	if n > 0 {
		exponentiateAVX2(&x[0], n, &[11]float32{
			scale * math.Log2E, shift * math.Log2E, -limit, limit,
			ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720, ln2 * ln2 * ln2 * ln2 * ln2 / 120,
			ln2 * ln2 * ln2 * ln2 / 24, ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1,
		})
	}
	for i := n; i < len(x); i++ {
		x[i] = float32(math.Exp(float64(max(-exponentLimit, min(exponentLimit, scale*x[i]+shift)))))
	}
}

// tile adds to a tile of c the product of a strip of a and a panel.
func tile(c []float32, stride int, a view, panel []float32) {
	if hasKernels {
		tileAVX2(&c[0], stride, &a.data[0], a.row, a.col, &panel[0], len(panel)/tileCols)
		return
	}
	for i := 0; i < tileRows; i += 2 {
		for j := 0; j < tileCols; j += 4 {
			var u0, u1, u2, u3, v0, v1, v2, v3 float32
			for k, at := j, i*a.row; k < len(panel); k, at = k+tileCols, at+a.col {
				u, v, b := a.data[at], a.data[at+a.row], (*[4]float32)(panel[k:])
				u0, u1, u2, u3 = u0+u*b[0], u1+u*b[1], u2+u*b[2], u3+u*b[3]
				v0, v1, v2, v3 = v0+v*b[0], v1+v*b[1], v2+v*b[2], v3+v*b[3]
			}
			AddScaled(c[i*stride+j:][:4], []float32{u0, u1, u2, u3}, 1)
			AddScaled(c[(i+1)*stride+j:][:4], []float32{v0, v1, v2, v3}, 1)
		}
	}
}
