package nn

import "math"

// Each function here lets a vector kernel do as many leading elements as it can,
// which is none on other processors, and does the rest in portable code.

// AddScaled adds scale times x to sum. x is at least as long as sum.
func AddScaled(sum, x []float32, scale float32) {
	x = x[:len(sum)]
	done := addScaledVector(sum, x, scale)
	addScaledPortable(sum[done:], x[done:], scale)
}

func addScaledPortable(sum, x []float32, scale float32) {
	for i, value := range x {
		sum[i] += scale * value
	}
}

// addFour adds four scaled rows to sum in one pass.
func addFour(sum []float32, rows *[4][]float32, scales *[4]float32) {
	for i, row := range rows {
		rows[i] = row[:len(sum)]
	}
	addFourPortable(sum, rows, scales, addFourVector(sum, rows, scales))
}

func addFourPortable(sum []float32, rows *[4][]float32, scales *[4]float32, from int) {
	for i := from; i < len(sum); i++ {
		sum[i] += scales[0]*rows[0][i] + scales[1]*rows[1][i] + scales[2]*rows[2][i] + scales[3]*rows[3][i]
	}
}

// multiplyAdd sets out to a×b + c, element by element.
func multiplyAdd(out, a, b, c []float32) {
	a, b, c = a[:len(out)], b[:len(out)], c[:len(out)]
	done := multiplyAddVector(out, a, b, c)
	multiplyAddPortable(out[done:], a[done:], b[done:], c[done:])
}

func multiplyAddPortable(out, a, b, c []float32) {
	for i := range out {
		out[i] = a[i]*b[i] + c[i]
	}
}

// gate sets out to x where by is positive, and to zero elsewhere.
func gate(out, x, by []float32) {
	x, by = x[:len(out)], by[:len(out)]
	done := gateVector(out, x, by)
	gatePortable(out[done:], x[done:], by[done:])
}

func gatePortable(out, x, by []float32) {
	for i, value := range x {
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

// exponentiate replaces each x by exp(scale×x + shift).
func exponentiate(x []float32, scale, shift float32) {
	exponentiatePortable(x[exponentiateVector(x, scale, shift):], scale, shift)
}

func exponentiatePortable(x []float32, scale, shift float32) {
	for i, value := range x {
		x[i] = float32(math.Exp(float64(max(-exponentLimit, min(exponentLimit, scale*value+shift)))))
	}
}

// tilePortable adds to a tile of c the product of a strip of a and a panel.
func tilePortable(c []float32, stride int, a view, panel []float32) {
	for i := 0; i < tileRows; i += 2 {
		for j := 0; j < tileCols; j += 4 {
			var u0, u1, u2, u3, v0, v1, v2, v3 float32
			for k, at := j, i*a.row; k < len(panel); k, at = k+tileCols, at+a.col {
				u, v, b := a.data[at], a.data[at+a.row], (*[4]float32)(panel[k:])
				u0, u1, u2, u3 = u0+u*b[0], u1+u*b[1], u2+u*b[2], u3+u*b[3]
				v0, v1, v2, v3 = v0+v*b[0], v1+v*b[1], v2+v*b[2], v3+v*b[3]
			}
			addScaledPortable(c[i*stride+j:], []float32{u0, u1, u2, u3}, 1)
			addScaledPortable(c[(i+1)*stride+j:], []float32{v0, v1, v2, v3}, 1)
		}
	}
}
