// Package logistic fits sparse, L2-regularised logistic regression.
//
// It minimises
//
//	Σ weight · ln(1 + exp(−y · (w·x + b))) + L2/2 · |w|²
//
// over the rows, with y = ±1. The intercept b is not penalised. With
// NoIntercept this is liblinear's solver 0 at C = 1/L2, divided by C.
//
// Overlapping tables make gradient methods slow, so the solver takes Newton steps, with the exact
// gradient and a sampled Hessian. Conjugate gradients solve for a step, and a line search checks it
// against the exact objective. Sums are taken over fixed shares of the rows and added in order, so
// the result does not depend on the number of cores.
//
// On 378,651 chess samples and one core of an AMD EPYC (Zen 5), it takes 1.2 s, and liblinear takes
// 3.6 s to reach the same objective. BenchmarkAgainstLiblinear in learn/export measures that.
package logistic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sentei/sentei/internal/sys/cputime"
)

// Options says how to fit. Its zero value works.
type Options struct {
	// L2 is the strength of the penalty. Zero means 1.
	L2 float64
	// PositiveWeight multiplies the weight of positive rows. Zero means 1.
	PositiveWeight float64
	// NoIntercept holds the intercept at 0.
	NoIntercept bool
	// Tolerance ends the fit when a step promises to lower the objective by
	// less than this share of it. Zero means 1e-6.
	Tolerance float64
	// Seed picks the rows that stand for the Hessian. It moves the result only
	// within the tolerance.
	Seed uint64
	// Jobs is the number of cores to use, and does not change a bit of the
	// result. Zero means all.
	Jobs int
	// OnStep, if set, is called after each step, on the goroutine of Fit.
	OnStep func(step int, objective float64)
}

// Model is a fitted regression.
type Model struct {
	// Weights has a weight for each column up to the highest in the data.
	Weights   []float64
	Intercept float64
	// Objective is the value that was minimised.
	Objective float64
	// Steps counts Newton steps, and Converged says whether they met the tolerance.
	Steps     int
	Converged bool
}

// ErrOneClass means that the data lacks a class, so the best intercept is infinite.
var ErrOneClass = errors.New("the rows are not of both classes")

// Fit finds the model that minimises the objective. If ctx ends first, it
// returns the context's error.
func Fit(ctx context.Context, data *Data, o Options) (*Model, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	x := make([]float64, data.columns+1)
	if !o.NoIntercept {
		positive, negative := data.classWeights()
		if positive == 0 || negative == 0 {
			return nil, ErrOneClass
		}
		x[data.columns] = math.Log(o.PositiveWeight * positive / negative)
	}
	f := newObjective(data, o)
	steps, converged, err := f.minimise(ctx, x)
	if err != nil {
		return nil, err
	}
	return &Model{
		Weights: x[:data.columns], Intercept: x[data.columns],
		Objective: f.value, Steps: steps, Converged: converged,
	}, nil
}

// Logit returns the log-odds that a row is positive. Columns beyond the
// model's have no weight.
func (m *Model) Logit(row Row) float64 {
	logit := m.Intercept
	for i, column := range row.Columns {
		switch {
		case column >= len(m.Weights):
		case row.Values == nil:
			logit += m.Weights[column]
		default:
			logit += m.Weights[column] * row.Values[i]
		}
	}
	return logit
}

func (o Options) withDefaults() (Options, error) {
	for i, value := range []float64{o.L2, o.PositiveWeight, o.Tolerance} {
		if !(value >= 0 && value <= math.MaxFloat32) {
			return o, fmt.Errorf("%s is %v, which is negative or out of range",
				[]string{"L2", "PositiveWeight", "Tolerance"}[i], value)
		}
	}
	o.L2, o.PositiveWeight, o.Tolerance = cmp.Or(o.L2, 1), cmp.Or(o.PositiveWeight, 1), cmp.Or(o.Tolerance, 1e-6)
	if o.Jobs <= 0 {
		o.Jobs = cputime.Cores()
	}
	return o, nil
}

func (d *Data) classWeights() (positive, negative float64) {
	for _, b := range d.blocks {
		for _, weight := range b.weights {
			positive += float64(max(weight, 0))
			negative -= float64(min(weight, 0))
		}
	}
	return positive, negative
}
