package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func randomMatrix(rows, cols int, random *rand.Rand) *Matrix {
	return newParam("", rows, cols, 1, random).Value
}

func wantClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: element %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func factors(rows, depth, cols int, form Form, random *rand.Rand) (a, b *Matrix) {
	a, b = randomMatrix(rows, depth, random), randomMatrix(depth, cols, random)
	switch form {
	case TransposeA:
		a = a.Reshape(rows)
	case TransposeB:
		b = b.Reshape(depth)
	}
	return a, b
}

func gonumProduct(c, a, b *Matrix, form Form) {
	general := func(m *Matrix) blas32.General {
		return blas32.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Cols, Data: m.Data}
	}
	transpose := map[bool]blas.Transpose{false: blas.NoTrans, true: blas.Trans}
	blas32.Gemm(transpose[form == TransposeA], transpose[form == TransposeB], 1, general(a), general(b), 1, general(c))
}

func TestProductAgreesWithGonumOnAnyNumberOfThreads(t *testing.T) {
	random := seeded(1)
	sizes := [][3]int{{1, 1, 1}, {1, 300, 21}, {6, 256, 16}, {12, 1, 32}, {7, 257, 273}, {61, 520, 270}}
	for range 60 {
		sizes = append(sizes, [3]int{1 + random.IntN(20), 1 + random.IntN(40), 1 + random.IntN(40)})
	}
	for _, size := range sizes {
		for form := range TransposeB + 1 {
			a, b := factors(size[0], size[1], size[2], form, random)
			Rectify(a.Data)
			start := func() *Matrix { return randomMatrix(size[0], size[2], seeded(2)) }
			want, one, many := start(), start(), start()
			gonumProduct(want, a, b, form)
			AddProduct(one, a, b, form, 1)
			AddProduct(many, a, b, form, 3)
			wantClose(t, fmt.Sprint(size, form), one.Data, want.Data, 1e-4)
			if !slices.Equal(one.Data, many.Data) {
				t.Errorf("%v in form %d depends on the number of threads", size, form)
			}
		}
	}
}

func TestProductRefusesShapesThatDoNotFit(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	AddProduct(NewMatrix(6, 16), NewMatrix(6, 3), NewMatrix(4, 16), Plain, 1)
}

func portably(run func()) {
	defer func(had bool) { hasKernels = had }(hasKernels)
	hasKernels = false
	run()
}

func TestKernelsAgreeWithPortableCode(t *testing.T) {
	scales := &[4]float32{1, -2, 0.5, 3}
	for n := range 35 {
		in := randomMatrix(4, n, seeded(3))
		a, b, c := in.Row(0), in.Row(1), in.Row(2)
		rows := &[4][]float32{a, b, c, in.Row(3)}
		for name, kernel := range map[string]func([]float32){
			"AddScaled":    func(x []float32) { AddScaled(x, a, 3) },
			"addFour":      func(x []float32) { addFour(x, rows, scales) },
			"multiplyAdd":  func(x []float32) { multiplyAdd(x, a, b, c) },
			"gate":         func(x []float32) { gate(x, a, b) },
			"exponentiate": func(x []float32) { exponentiate(x, 30, 1) },
		} {
			// The last number shows a write beyond the end.
			got, want := randomMatrix(1, n+1, seeded(4)).Data, randomMatrix(1, n+1, seeded(4)).Data
			kernel(got[:n])
			portably(func() { kernel(want[:n]) })
			wantClose(t, name, got, want, 1e-5)
		}
	}
	const steps, stride = 37, 19
	a, panel := randomMatrix(tileRows, steps, seeded(5)), randomMatrix(steps, tileCols, seeded(6))
	for _, strip := range []view{{a.Data, steps, 1}, {a.Data, 1, tileRows}} {
		got, want := randomMatrix(tileRows, stride, seeded(7)), randomMatrix(tileRows, stride, seeded(7))
		tile(got.Data, stride, strip, panel.Data)
		portably(func() { tile(want.Data, stride, strip, panel.Data) })
		wantClose(t, "tile", got.Data, want.Data, 1e-5)
	}
}

// BenchmarkProduct times the three products that train a layer on a batch, by
// turns with gonum's, on one core. The best turn of each counts, so that
// other work on the machine does not.
func BenchmarkProduct(b *testing.B) {
	const batch = 256
	for _, layer := range [][2]int{{773, 600}, {600, 400}, {400, 200}, {200, 400}, {200, 100}, {128, 512}} {
		b.Run(fmt.Sprintf("%dx%d", layer[0], layer[1]), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			x, w, y := randomMatrix(batch, layer[0], seeded(1)), randomMatrix(layer[0], layer[1], seeded(2)),
				randomMatrix(batch, layer[1], seeded(3))
			dx, dw, out := NewMatrix(batch, layer[0]), NewMatrix(layer[0], layer[1]), NewMatrix(batch, layer[1])
			timed := func(product func(c, a, b *Matrix, form Form)) time.Duration {
				start := time.Now()
				product(out, x, w, Plain)
				product(dw, x, y, TransposeA)
				product(dx, y, w, TransposeB)
				return time.Since(start)
			}
			ours, theirs := time.Hour, time.Hour
			for b.Loop() {
				ours = min(ours, timed(func(c, a, b *Matrix, form Form) { AddProduct(c, a, b, form, 1) }))
				theirs = min(theirs, timed(gonumProduct))
			}
			operations := 6 * float64(batch*layer[0]*layer[1])
			b.ReportMetric(operations/float64(ours), "GFLOPS")
			b.ReportMetric(operations/float64(theirs), "gonum-GFLOPS")
			b.ReportMetric(float64(theirs)/float64(ours), "times-gonum")
		})
	}
}
