package logistic

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

func dataOf(tb testing.TB, rows []Row) *Data {
	tb.Helper()
	data := new(Data)
	for _, row := range rows {
		if err := data.Add(row); err != nil {
			tb.Fatal(err)
		}
	}
	return data
}

func mustFit(tb testing.TB, data *Data, o Options) *Model {
	tb.Helper()
	model, err := Fit(tb.Context(), data, o)
	if err != nil || !model.Converged {
		tb.Fatalf("Fit gave %+v and error %v", model, err)
	}
	return model
}

// randomRows mixes rows with and without values, of every length. Their numbers
// are exact in single precision.
func randomRows(count, columns int) []Row {
	random := rand.New(rand.NewPCG(5, 6))
	rows := make([]Row, count)
	for i := range rows {
		row, valued, logit := Row{Weight: float64(1+random.IntN(8)) / 4}, i%3 == 2, -1.0
		for column := range columns {
			if random.IntN(column+2) > 0 {
				continue
			}
			value := 1.0
			if valued {
				value = float64(random.IntN(33)-16) / 8
				row.Values = append(row.Values, value)
			}
			row.Columns = append(row.Columns, column)
			logit += value * 2 * math.Sin(float64(column))
		}
		row.Positive = random.Float64() < 1/(1+math.Exp(-logit))
		rows[i] = row
	}
	return rows
}

// plainObjective is the formula of the package comment, and its gradient.
func plainObjective(rows []Row, o Options, x []float64) (float64, []float64) {
	last := len(x) - 1
	model := Model{Weights: x[:last], Intercept: x[last]}
	value, gradient := o.L2/2*floats.Dot(x[:last], x[:last]), make([]float64, len(x))
	floats.ScaleTo(gradient[:last], o.L2, x[:last])
	for _, row := range rows {
		y, weight := -1.0, cmp.Or(row.Weight, 1)
		if row.Positive {
			y, weight = 1, weight*cmp.Or(o.PositiveWeight, 1)
		}
		margin := y * model.Logit(row)
		value += weight * math.Log(1+math.Exp(-margin))
		slope := -y * weight / (1 + math.Exp(margin))
		for i, column := range row.Columns {
			if row.Values == nil {
				gradient[column] += slope
			} else {
				gradient[column] += slope * row.Values[i]
			}
		}
		if !o.NoIntercept {
			gradient[last] += slope
		}
	}
	return value, gradient
}

func TestClosedForms(t *testing.T) {
	in, out := []int{0}, []int(nil)
	cases := []struct {
		name              string
		rows              []Row
		options           Options
		intercept, weight float64
	}{
		{
			"a constant column goes to the unpenalised intercept",
			[]Row{{Columns: in, Positive: true, Weight: 2}, {Columns: in, Weight: 10}},
			Options{L2: 100}, math.Log(0.2), 0,
		},
		{
			"the class weight multiplies the odds",
			[]Row{{Columns: in, Positive: true, Weight: 2}, {Columns: in, Weight: 10}},
			Options{PositiveWeight: 50}, math.Log(10), 0,
		},
		{
			"a two by two table gives its log odds ratio",
			[]Row{
				{Columns: out, Positive: true}, {Columns: out, Weight: 9}, {Columns: in, Positive: true, Weight: 6},
				{Columns: in, Weight: 2},
			},
			Options{L2: 1e-9}, math.Log(1.0 / 9), math.Log(27),
		},
		{
			// At the minimum L2·w = x/(1+exp(x·w)).
			"the penalty holds a separable row",
			[]Row{{Columns: in, Values: []float64{2}, Positive: true}},
			Options{L2: 1 / math.Log(3), NoIntercept: true}, 0, math.Log(3) / 2,
		},
	}
	for _, c := range cases {
		c.options.Tolerance = 1e-13
		model := mustFit(t, dataOf(t, c.rows), c.options)
		if math.Abs(model.Intercept-c.intercept) > 1e-5 || math.Abs(model.Weights[0]-c.weight) > 1e-5 {
			t.Errorf("%s: got %+v, want intercept %v and weight %v", c.name, model, c.intercept, c.weight)
		}
	}
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	rows, o := randomRows(300, 12), Options{L2: 0.7, PositiveWeight: 3, Jobs: 1}
	f := newObjective(dataOf(t, rows), o)
	x, v := make([]float64, f.size), make([]float64, f.size)
	for i := range x {
		x[i], v[i] = math.Cos(float64(3*i)), math.Sin(float64(7*i+1))
	}
	// So large a sketch holds every row.
	product := make([]float64, f.size)
	if err := errors.Join(f.evaluate(t.Context(), x), f.drawSketch(t.Context(), 1e30, 0),
		f.multiply(t.Context(), product, v)); err != nil {
		t.Fatal(err)
	}
	value := func(x []float64) float64 { value, _ := plainObjective(rows, o, x); return value }
	if want := value(x); math.Abs(f.value-want) > 1e-9 {
		t.Errorf("value %v, want %v", f.value, want)
	}
	if want := fd.Gradient(nil, value, x, &fd.Settings{Formula: fd.Central}); !floats.EqualApprox(f.gradient, want,
		1e-5) {
		t.Errorf("gradient %v, want %v", f.gradient, want)
	}
	const step = 1e-5
	_, ahead := plainObjective(rows, o, floats.AddScaledTo(make([]float64, f.size), x, step, v))
	_, behind := plainObjective(rows, o, floats.AddScaledTo(make([]float64, f.size), x, -step, v))
	floats.Sub(ahead, behind)
	if floats.Scale(1/(2*step), ahead); !floats.EqualApprox(product, ahead, 1e-5) {
		t.Errorf("Hessian product %v, want %v", product, ahead)
	}
}

func TestReachesTheMinimumThatLBFGSFinds(t *testing.T) {
	rows := randomRows(5000, 60)
	data := dataOf(t, rows)
	for _, o := range []Options{{L2: 1}, {L2: 0.01, PositiveWeight: 50}, {L2: 30, NoIntercept: true}} {
		reference, err := optimize.Minimize(optimize.Problem{
			Func: func(x []float64) float64 { value, _ := plainObjective(rows, o, x); return value },
			Grad: func(to, x []float64) { _, gradient := plainObjective(rows, o, x); copy(to, gradient) },
		}, make([]float64, 61), &optimize.Settings{GradientThreshold: 1e-3}, &optimize.LBFGS{})
		if err != nil {
			t.Fatal(err)
		}
		model := mustFit(t, data, o)
		reached, _ := plainObjective(rows, o, append(model.Weights, model.Intercept))
		if math.Abs(reached/reference.F-1) > 1e-6 || math.Abs(model.Objective/reached-1) > 1e-12 {
			t.Errorf("%+v: reached %v and reported %v, where the minimum is %v", o, reached, model.Objective,
				reference.F)
		}
	}
}

// Two columns that differ in a few rows only have a direction that a small
// sketch takes for flat.
func TestConvergesOnNearlyEqualColumns(t *testing.T) {
	var rows []Row
	for i := range 40_000 {
		pair := 2 * (i % 4)
		row := Row{Columns: []int{pair, pair + 1}, Positive: i%28 < 4}
		if i%997 == 0 {
			row.Columns, row.Positive = row.Columns[:1], i%3 > 0
		}
		rows = append(rows, row)
	}
	o := Options{L2: 1e-3, Tolerance: 1e-10}
	model := mustFit(t, dataOf(t, rows), o)
	if _, gradient := plainObjective(rows, o, append(model.Weights, model.Intercept)); floats.Norm(gradient, 2) > 0.1 ||
		model.Steps > 30 {
		t.Errorf("after %d steps the gradient is %v", model.Steps, gradient)
	}
}

func TestWideColumnsFitLikeNarrowOnes(t *testing.T) {
	const last, moved = 19, 70_000
	rows := randomRows(2*blockRows, last+1)
	narrow := mustFit(t, dataOf(t, rows), Options{Tolerance: 1e-12})
	for _, row := range rows {
		if end := len(row.Columns) - 1; end >= 0 && row.Columns[end] == last {
			row.Columns[end] = moved
		}
	}
	wide := mustFit(t, dataOf(t, rows), Options{Tolerance: 1e-12})
	if got := append(wide.Weights[:last], wide.Weights[moved]); !floats.EqualApprox(got, narrow.Weights, 1e-4) {
		t.Errorf("weights %v, want %v", got, narrow.Weights)
	}
}

func TestJobsChangeNoBit(t *testing.T) {
	data := dataOf(t, randomRows(9*blockRows+5, 30))
	if shards := len(newObjective(data, Options{}).shards); shards < 8 {
		t.Fatalf("%d shards are too few for this test", shards)
	}
	want := mustFit(t, data, Options{Seed: 3, Jobs: 1})
	for _, jobs := range []int{2, 3, 64} {
		if got := mustFit(t, data, Options{Seed: 3, Jobs: jobs}); !reflect.DeepEqual(got, want) {
			t.Errorf("%d jobs gave %+v, and one gave %+v", jobs, got, want)
		}
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	_, err := Fit(ctx, dataOf(t, randomRows(1000, 10)), Options{OnStep: func(int, float64) { steps++; cancel() }})
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("error %v after %d steps", err, steps)
	}
}

func TestRefusesBadInput(t *testing.T) {
	for cause, row := range map[string]Row{
		"weight -1":      {Weight: -1},
		"weight NaN":     {Weight: math.NaN()},
		"column -2":      {Columns: []int{-2}},
		"1 values for 2": {Columns: []int{0, 1}, Values: []float64{1}},
		"finite":         {Columns: []int{0}, Values: []float64{1e300}},
	} {
		var data Data
		if err := data.Add(row); err == nil || !strings.Contains(err.Error(), cause) || data.Len() != 0 {
			t.Errorf("row %+v gave error %v, want one with %q", row, err, cause)
		}
	}
	for _, rows := range [][]Row{nil, {{Columns: []int{1}}}, {{Positive: true}}} {
		if _, err := Fit(t.Context(), dataOf(t, rows), Options{}); !errors.Is(err, ErrOneClass) {
			t.Errorf("rows %v gave error %v", rows, err)
		}
	}
	for _, o := range []Options{{L2: -1}, {PositiveWeight: math.Inf(1)}, {Tolerance: math.NaN()}} {
		if _, err := Fit(t.Context(), dataOf(t, randomRows(50, 3)), o); err == nil {
			t.Errorf("options %+v were accepted", o)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	data := dataOf(b, randomRows(200_000, 200))
	for b.Loop() {
		mustFit(b, data, Options{Jobs: 1})
	}
}
