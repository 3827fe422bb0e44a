package nn

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/file/container/containertest"
)

// signTask asks whether two numbers have the same sign, which no line tells.
func signTask() Task {
	random := seeded(1)
	net := Stack{NewDense("a", 2, 16, random), NewBatchNorm("n", 16), &ReLU{}, &Dropout{Share: 0.1}, NewDense("b", 16,
		1, random)}
	label := func(x *Matrix) []float32 {
		targets := make([]float32, x.Rows)
		for i := range targets {
			if x.Row(i)[0]*x.Row(i)[1] > 0 {
				targets[i] = 1
			}
		}
		return targets
	}
	return Task{
		Params: net.Params(), Batches: 40,
		Learn: func(_ int, pass Pass) float64 {
			x := randomMatrix(32, 2, pass.Random)
			out := net.Forward(x, pass)
			loss := LogisticLoss(out, label(x))
			net.Backward(out, pass)
			return loss / 32
		},
		Validate: func(pass Pass) (float64, float64) {
			x := randomMatrix(200, 2, seeded(2))
			return LogisticLoss(net.Forward(x, pass), label(x)) / 200, 0
		},
	}
}

func TestFitLearnsAndResumesExactly(t *testing.T) {
	options := Options{Epochs: 6, Schedule: Cosine(0.05, 6), Decay: 0.01, Identity: "signs"}
	whole := signTask()
	want, err := Fit(t.Context(), whole, options)
	if err != nil || want[5].Loss > 0.2 {
		t.Fatalf("history %v, error %v", want, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	batches := 0
	options.Progress = func(done, _ int) {
		if batches++; done == 100 {
			cancel()
		}
	}
	if _, err := Fit(ctx, signTask(), options); !errors.Is(err, context.Canceled) {
		t.Fatalf("interrupted with %v", err)
	}
	resumed := signTask()
	got, err := Fit(t.Context(), resumed, options)
	if err != nil || !slices.Equal(got, want) || batches != 100+4*40 {
		t.Fatalf("after %d batches: %v, %v; want %v", batches, got, err, want)
	}
	for i, p := range whole.Params {
		wantClose(t, p.Name, resumed.Params[i].Value.Data, p.Value.Data, 0)
	}
	options.Identity = "other"
	if _, err := Fit(t.Context(), signTask(), options); err == nil ||
		!strings.Contains(err.Error(), "other data or settings") {
		t.Errorf("a foreign checkpoint gave %v", err)
	}
}

func TestFitStopsEarlyWithTheBestWeights(t *testing.T) {
	p, losses := newParam("p", 1, 1, 0, nil), []float64{3, 1, 2, 1.5, 0, math.NaN()}
	task := Task{
		Params: []*Param{p}, Batches: 1,
		Learn: func(int, Pass) float64 { p.Grad.Data[0] = -7; return 0 },
		Validate: func(Pass) (loss, _ float64) {
			loss, losses = losses[0], losses[1:]
			return loss, 0
		},
	}
	history, err := Fit(t.Context(), task, Options{Epochs: 9, Patience: 2, Schedule: Exponential(1, 0.5)})
	if err != nil || len(history) != 4 {
		t.Fatalf("history %v, error %v", history, err)
	}
	// Under a steady gradient Adam moves by its rate.
	wantClose(t, "the weight after two epochs", p.Value.Data, []float32{1.5}, 1e-4)
	if _, err := Fit(t.Context(), task, Options{Epochs: 2, Schedule: Cosine(1, 2)}); err == nil ||
		!strings.Contains(err.Error(), "diverged") {
		t.Errorf("a loss of NaN gave %v", err)
	}
}

func TestFileKeepsWeightsAndNoticesDamage(t *testing.T) {
	for precision, tolerance := range map[Precision]float64{Exact: 0, Compact: 1e-4} {
		saved, loaded := NewDense("d", 3, 5, seeded(1)), NewDense("d", 3, 5, nil)
		data, err := Marshal("toy", "a\nnote", saved.Params(), precision)
		if err != nil {
			t.Fatal(err)
		}
		var note string
		file, err := Unmarshal(data, "toy", &note)
		if err != nil || note != "a\nnote" || file.Load(loaded.Params()) != nil {
			t.Fatalf("note %q, error %v", note, err)
		}
		wantClose(t, "the weights", loaded.Weights.Value.Data, saved.Weights.Value.Data, tolerance)
		if file.Load(NewDense("d", 5, 3, nil).Params()) == nil {
			t.Error("loaded another shape")
		}
		if _, err := Unmarshal(data, "other", &note); err == nil {
			t.Error("read another kind")
		}
		newer := slices.Concat(data[:8], []byte{2}, data[9:])
		if _, err := Unmarshal(newer, "toy", &note); err == nil || !strings.Contains(err.Error(), "version 2") {
			t.Errorf("a newer file gave %v", err)
		}
		for i := range data {
			changed := slices.Clone(data)
			changed[i] ^= 4
			for _, bad := range [][]byte{data[:i], changed} {
				if _, err := Unmarshal(bad, "toy", &note); err == nil {
					t.Fatalf("damage at byte %d went unnoticed", i)
				}
			}
		}
	}
}

func TestAFileMayBeLargerThanTheLargestFrame(t *testing.T) {
	m := NewMatrix(2, container.MaxFrame/8+1)
	last := len(m.Data) - 1
	m.Data[last] = 7
	data, err := Marshal("toy", 1, []*Param{{Name: "m", Value: m}}, Exact)
	if err != nil {
		t.Fatal(err)
	}
	if file, err := Unmarshal(data, "toy", new(any)); err != nil || file["m"].Data[last] != 7 {
		t.Errorf("the last number is lost; error %v", err)
	}
	const lastFrame = 4 + 8 + 4
	if _, err := Unmarshal(data[:len(data)-lastFrame], "toy", new(any)); !errors.Is(err, errDamaged) {
		t.Errorf("a file without its last frame gave %v", err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	data, err := Marshal("toy", 1, NewDense("d", 2, 3, seeded(1)).Params(), Compact)
	if err != nil {
		f.Fatal(err)
	}
	containertest.Seed(f, data)
	f.Fuzz(func(t *testing.T, header, body []byte) {
		file, _ := Unmarshal(containertest.Framed(container.Weights, header, body), "toy", new(any))
		for name, m := range file {
			if len(m.Data) != m.Rows*m.Cols || !finite(m.Data) {
				t.Errorf("%s is malformed", name)
			}
		}
	})
}
