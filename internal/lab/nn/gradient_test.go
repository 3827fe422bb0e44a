package nn

import (
	"math"
	"slices"
	"testing"
)

// checkGradient compares a gradient with central differences of the loss.
func checkGradient(t *testing.T, name string, values, gradient []float32, loss func() float64) {
	t.Helper()
	const step = 4e-3
	numeric := make([]float32, len(values))
	for i, value := range values {
		values[i] = value + step
		above := loss()
		values[i] = value - step
		numeric[i] = float32((above - loss()) / (2 * step))
		values[i] = value
	}
	if slices.Max(numeric)-slices.Min(numeric) < 0.01 {
		t.Fatalf("%s hardly moves the loss, so the check shows nothing", name)
	}
	wantClose(t, name, gradient, numeric, 2e-3)
}

func dot(a, b *Matrix) (sum float64) {
	for i := range a.Data {
		sum += float64(a.Data[i]) * float64(b.Data[i])
	}
	return sum
}

func TestLayerGradients(t *testing.T) {
	const rows, width = 11, 9
	lstm := NewLSTM("lstm", width, width, seeded(1))
	lstm.Steps = []int{5, 3, 2, 1}
	norm := NewBatchNorm("norm", width)
	norm.Gain.Value = randomMatrix(1, width, seeded(2))
	for name, layer := range map[string]Layer{
		"dense": NewDense("dense", width, width, seeded(1)), "relu": &ReLU{}, "dropout": &Dropout{Share: 0.4},
		"norm": norm, "lstm": lstm,
		"stack": Stack{NewDense("a", width, 5, seeded(1)), &Dropout{Share: 0.2}, NewDense("b", 5, width, seeded(2))},
	} {
		t.Run(name, func(t *testing.T) {
			x, direction := randomMatrix(rows, width, seeded(3)), randomMatrix(rows, width, seeded(4))
			for i, value := range x.Data { // Keep clear of the ReLU's corner.
				x.Data[i] += float32(math.Copysign(0.01, float64(value)))
			}
			loss := func() float64 { return dot(layer.Forward(x, Pass{Training: true, Random: seeded(5)}), direction) }
			loss()
			back := layer.Backward(randomMatrix(rows, width, seeded(4)), Pass{Training: true})
			checkGradient(t, "the input", x.Data, slices.Clone(back.Data), loss)
			for _, p := range layer.Params() {
				if p.Grad != nil {
					checkGradient(t, p.Name, p.Value.Data, p.Grad.Data, loss)
				}
			}
		})
	}
}

func TestEmbeddingGradient(t *testing.T) {
	layer, direction := NewEmbedding("words", 7, 9, 1, seeded(1)), randomMatrix(4, 9, seeded(2))
	loss := func() float64 { return dot(layer.Forward([][]int32{{3}, {}, {0, 1, 3, 4, 6}, {3}}), direction) }
	loss()
	layer.Backward(direction)
	checkGradient(t, "the table", layer.Table.Value.Data, layer.Table.Grad.Data, loss)
}

func TestLossGradients(t *testing.T) {
	targets := randomMatrix(3, 10, seeded(1)).Data
	Sigmoid(targets)
	for name, loss := range map[string]func(*Matrix) float64{
		"softmax":  func(m *Matrix) float64 { return SoftmaxLoss(m, []int32{9, 0, 4}) },
		"logistic": func(m *Matrix) float64 { return LogisticLoss(m, targets) },
		"squared":  func(m *Matrix) float64 { return SigmoidSquaredLoss(m, targets) },
	} {
		logits, gradient := randomMatrix(3, 10, seeded(2)), randomMatrix(3, 10, seeded(2))
		loss(gradient)
		checkGradient(t, name, logits.Data, gradient.Data, func() float64 {
			return loss(&Matrix{3, 10, slices.Clone(logits.Data)}) / 3
		})
	}
}

func TestOneExampleAgreesWithABatch(t *testing.T) {
	x := randomMatrix(6, 9, seeded(1))
	dense, norm := NewDense("dense", 9, 10, seeded(2)), NewBatchNorm("norm", 10)
	dense.Bias.Value = randomMatrix(1, 10, seeded(3))
	stack := Stack{dense, norm, &Dropout{Share: 0.5}}
	stack.Forward(x, Pass{Training: true, Random: seeded(4)})
	got := make([]float32, 10)
	norm.Fold(dense.Weights.Value, dense.Bias.Value.Data).Apply(got, x.Row(2))
	wantClose(t, "the folded layer", got, stack.Forward(x, Pass{}).Row(2), 1e-5)

	lstm := NewLSTM("lstm", 9, 10, seeded(5))
	lstm.Steps = []int{3, 2, 1}
	out, memory := lstm.Forward(x, Pass{}), lstm.NewMemory()
	for _, row := range []int{0, 3, 5} {
		lstm.Apply(memory, x.Row(row))
		wantClose(t, "the LSTM", memory.Out, out.Row(row), 1e-5)
	}
}

func TestDropoutDropsItsShareAndKeepsTheMean(t *testing.T) {
	out := (&Dropout{Share: 0.25}).Forward(NewMatrix(20000, 1).fillRows([]float32{3}),
		Pass{Training: true, Random: seeded(1)})
	if mean := sumOf(out.Data) / 20000; mean < 2.95 || mean > 3.05 || slices.Max(out.Data) != 4 {
		t.Errorf("the mean is %v and the greatest %v, want 3 and 4", mean, slices.Max(out.Data))
	}
}
