package blunder

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/sentei/sentei/learn/logistic"
)

const (
	additiveKnots, additiveL2 = 9, 60
	// trust scales up the choice model's features, which weakens the penalty on them.
	trust = 5
)

// additive is a logistic regression in which each feature adds a broken line of
// its value to the log-odds, at balanced classes.
type additive struct {
	intercept float64
	terms     []term
}

// term is one feature's line. Its mean over the moves of the training games is
// zero, which is also what an unknown value adds.
type term struct {
	scale
	heights []float64
}

func (t term) at(value float32) float64 {
	if missing(value) {
		return 0
	}
	knot, onward := t.locate(value)
	if onward == 0 {
		return t.heights[knot]
	}
	return (1-onward)*t.heights[knot] + onward*t.heights[knot+1]
}

func (a *additive) logit(row []float32) float64 {
	logit := a.intercept
	for _, t := range a.terms {
		logit += t.at(row[t.column])
	}
	return logit
}

// climbed returns how much of each stretch between two knots lies below a value.
// The regression weighs these, so its penalty makes the lines smooth.
func climbed(shares []float64, s scale, value float32) {
	knot, onward := s.locate(value)
	for k := range shares {
		shares[k] = max(0, min(float64(knot-k)+onward, 1))
	}
}

// meanClimb returns the mean of climbed over all moves whose value is known.
func meanClimb(samples []*sample, s scale) []float64 {
	mean, shares, total := make([]float64, len(s.knots)-1), make([]float64, len(s.knots)-1), 0.0
	for _, sample := range samples {
		if value := sample.row[s.column]; !missing(value) {
			climbed(shares, s, value)
			floats.AddScaled(mean, sample.weight, shares)
			total += sample.weight
		}
	}
	floats.Scale(1/max(total, 1), mean)
	return mean
}

func trainAdditive(ctx context.Context, samples []*sample, columns []int, o Options) (*additive, error) {
	scales, balance := newScales(samples, columns, additiveKnots), balanceOf(samples)
	var row logistic.Row
	var means [][]float64
	var factors []float64
	all := features()
	for _, s := range scales {
		means = append(means, meanClimb(samples, s))
		for range len(s.knots) - 1 {
			row.Columns, row.Values = append(row.Columns, len(row.Columns)), append(row.Values, 0)
			factors = append(factors, max(1, trust*oneIf(all[s.column].read == nil)))
		}
	}
	var rows logistic.Data
	for _, sample := range samples {
		rest := row.Values
		for i, s := range scales {
			shares := rest[:len(means[i])]
			if clear(shares); !missing(sample.row[s.column]) {
				climbed(shares, s, sample.row[s.column])
				floats.Sub(shares, means[i])
			}
			rest = rest[len(shares):]
		}
		floats.Mul(row.Values, factors)
		row.Positive, row.Weight = sample.isError, balance.of(sample)
		if err := rows.Add(row); err != nil {
			return nil, err
		}
	}
	regression, err := logistic.Fit(ctx, &rows, logistic.Options{
		L2: additiveL2, Tolerance: 1e-4, Seed: o.Seed, Jobs: o.Jobs,
	})
	if err != nil {
		return nil, err
	}
	a, rises := &additive{intercept: regression.Intercept}, make([]float64, len(row.Columns))
	copy(rises, regression.Weights)
	floats.Mul(rises, factors)
	for i, s := range scales {
		own := rises[:len(means[i])]
		heights := append([]float64{-floats.Dot(own, means[i])}, own...)
		a.terms, rises = append(a.terms, term{s, floats.CumSum(heights, heights)}), rises[len(own):]
	}
	return a, nil
}
