package stats

import "math"

// Remaining estimates how many more pairs, or single games, the test takes from a sample with
// that log-likelihood ratio. The ratio moves like a Brownian motion, whose time to either bound is known for
// each drift. That time is averaged over the drifts that the sample leaves open, under a
// Cauchy prior whose quartiles are the hypotheses.
func (t SPRT) Remaining(s Sample, llr float64) float64 {
	observed, pairs := s.shares()
	gap := (t.Elo1 - t.Elo0) / s.neloPerT()
	if t.Model == Logistic {
		gap = (ExpectedScore(t.Elo1) - ExpectedScore(t.Elo0)) / math.Sqrt(observed.moment(observed.mean(), 2))
	}
	// Time is counted in units in which the ratio has a variance of 1.
	variance := gap * gap
	elapsed := pairs * variance
	lower, upper := t.Bounds()
	if t.Verdict(llr) != Continue || !(elapsed > 0) || math.IsInf(elapsed, 0) {
		return 0
	}
	const steps, deviations = 200, 5
	var sum, weights float64
	for step := -steps; step <= steps; step++ {
		z := deviations * float64(step) / steps
		drift := llr/elapsed + z/math.Sqrt(elapsed)
		weight := math.Exp(-z*z/2) / (1 + 4*drift*drift)
		sum, weights = sum+weight*timeToLeave(drift, llr-lower, upper-llr), weights+weight
	}
	return sum / weights / variance
}

// timeToLeave is the mean time in which a Brownian motion of variance 1 falls or rises so far.
func timeToLeave(drift, fall, rise float64) float64 {
	if drift < 0 {
		drift, fall, rise = -drift, rise, fall
	}
	if drift < 1e-6 {
		return fall * rise
	}
	rises := math.Expm1(-2*drift*fall) / math.Expm1(-2*drift*(fall+rise))
	return (rises*rise - (1-rises)*fall) / drift
}
