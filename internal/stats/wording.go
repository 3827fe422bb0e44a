package stats

import (
	"fmt"
	"math"
)

// LeastPairs is the number of pairs below which an interval is too wide to plot.
const LeastPairs = 10

// String writes the estimate as Value ± Margin, or with its ends if it is Lopsided.
func (e Estimate) String() string {
	if math.Abs(e.Value) < 1e-6 {
		e.Value = 0 // Rounding noise would show as -0.0.
	}
	switch end := elo(1); {
	case !e.Lopsided() && e.Margin() < 0.05:
		return fmt.Sprintf("%+.3f ± %.3f", Shown(e.Value, 3), max(e.Margin(), 0.001))
	case !e.Lopsided():
		return fmt.Sprintf("%+.1f ± %.1f", Shown(e.Value, 1), e.Margin())
	case e.Low <= -end && e.High >= end:
		return fmt.Sprintf("%+.0f ± ?", e.Value)
	case e.High >= end && e.High <= maxElo+1:
		return fmt.Sprintf("%+.0f (%s or more)", e.Value, endText(e.Low))
	case e.Low <= -end && e.Low >= -maxElo-1:
		return fmt.Sprintf("%+.0f (%s or less)", e.Value, endText(e.High))
	}
	return fmt.Sprintf("%+.1f (%s to %s)", e.Value, endText(e.Low), endText(e.High))
}

// Shown returns zero for a number that would be written as a negative zero with so many decimals.
func Shown(x float64, decimals int) float64 {
	if math.Abs(x) < 0.5/math.Pow10(decimals) {
		return 0
	}
	return x
}

// endText does not round an end to zero, since its side is what matters.
func endText(elo float64) string {
	if math.Abs(elo) < 0.05 {
		return fmt.Sprintf("%+.1g", elo)
	}
	return fmt.Sprintf("%+.1f", elo)
}

// Lopsided reports whether Value ± Margin would misstate the interval: one side is
// much the longer or has no end, or it would take in zero when the interval does not.
func (e Estimate) Lopsided() bool {
	below, above := e.Value-e.Low, e.High-e.Value
	return max(below, above) > 1.25*min(below, above) || e.Low <= elo(0) && e.High >= elo(1) ||
		e.Sign() != 0 && math.Abs(e.Value) <= e.Margin()
}
