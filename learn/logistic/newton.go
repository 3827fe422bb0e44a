package logistic

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

const (
	maxSteps = 200
	// firstSketch is the number of rows for each column that a sketch starts with.
	firstSketch = 8.0
	// reach is about the furthest that one step moves a weight on its own.
	reach = 4.0
	// forcing is the share of the residual that conjugate gradients may leave.
	forcing     = 0.1
	maxProducts = 250
	// roundingError is the share of the objective below which a fall cannot be seen.
	roundingError = 1e-14
)

// minimise moves x to the minimum by Newton's method, with the exact gradient
// and a sketch of the Hessian.
func (f *objective) minimise(ctx context.Context, x []float64) (steps int, converged bool, err error) {
	if err := f.evaluate(ctx, x); err != nil {
		return 0, false, err
	}
	perColumn, lastPromise := firstSketch, math.Inf(1)
	for steps < maxSteps {
		if err := f.drawSketch(ctx, perColumn, steps); err != nil {
			return steps, false, err
		}
		direction, err := f.newtonDirection(ctx)
		if err != nil {
			return steps, false, err
		}
		// The fall that the quadratic model promises estimates the distance to the minimum.
		before, promise := f.value, -floats.Dot(f.gradient, direction)/2
		if promise <= roundingError*before {
			return steps, true, nil
		}
		moved, err := f.searchLine(ctx, x, direction)
		if err != nil || !moved {
			return steps, false, err
		}
		steps++
		if f.OnStep != nil {
			f.OnStep(steps, f.value)
		}
		if promise <= f.Tolerance*f.value {
			return steps, true, nil
		}
		// A broken promise and slow progress mean that the sketch misses curvature.
		if before-f.value < promise*0.75 && promise > lastPromise/8 {
			perColumn *= 2
		}
		lastPromise = promise
	}
	return steps, false, nil
}

// newtonDirection solves (H + damping) d = −gradient roughly, by conjugate
// gradients with the diagonal as preconditioner.
//
// A rare column with surprising labels has almost no curvature, so a plain
// Newton step would throw its weight far past the minimum and cut short the
// step of all others. Damping by the gradient's own size holds that weight
// back alone, and vanishes at the minimum.
func (f *objective) newtonDirection(ctx context.Context) ([]float64, error) {
	vector := func() []float64 { return make([]float64, f.size) }
	direction, damping, scale := vector(), vector(), vector()
	for i, slope := range f.gradient {
		damping[i] = math.Abs(slope) / reach
		scale[i] = 1 / (f.diagonal[i] + damping[i])
	}
	residual := floats.ScaleTo(vector(), -1, f.gradient)
	scaled := floats.MulTo(vector(), scale, residual)
	search, product := vector(), vector()
	copy(search, scaled)

	norm := floats.Dot(residual, scaled)
	goal := forcing * forcing * norm
	for i := 0; i < maxProducts && norm > goal; i++ {
		if err := f.multiply(ctx, product, search); err != nil {
			return nil, err
		}
		floats.Add(product, floats.MulTo(scaled, damping, search))
		curvature := floats.Dot(search, product)
		if !(curvature > 0) {
			break
		}
		floats.AddScaled(direction, norm/curvature, search)
		floats.AddScaled(residual, -norm/curvature, product)
		floats.MulTo(scaled, scale, residual)
		previous := norm
		norm = floats.Dot(residual, scaled)
		floats.AddScaledTo(search, scaled, norm/previous, search)
	}
	return direction, nil
}

// searchLine moves x along the direction, as far as a whole step, and leaves
// the objective evaluated there. It reports whether any step was a gain.
func (f *objective) searchLine(ctx context.Context, x, direction []float64) (bool, error) {
	var search optimize.Backtracking
	search.Init(f.value, floats.Dot(f.gradient, direction), 1)
	trial := make([]float64, f.size)
	for length := 1.0; ; {
		if err := f.evaluate(ctx, floats.AddScaledTo(trial, x, length, direction)); err != nil {
			return false, err
		}
		next, shorter, failure := search.Iterate(f.value, math.NaN())
		switch {
		case failure != nil:
			return false, f.evaluate(ctx, x)
		case next == optimize.MajorIteration:
			copy(x, trial)
			return true, nil
		}
		length = shorter
	}
}
