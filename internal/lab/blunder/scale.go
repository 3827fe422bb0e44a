package blunder

import "slices"

// scale places a feature's values among its quantiles.
type scale struct {
	column int
	// knots rise strictly. There is at least one.
	knots []float32
}

// newScales takes up to count evenly spaced quantiles of each column, from the
// first percentile to the 99th.
func newScales(samples []*sample, columns []int, count int) []scale {
	scales := make([]scale, len(columns))
	for i, column := range columns {
		values := sortedValues(samples, column)
		knots := make([]float32, count)
		for k := range knots {
			knots[k] = quantile(values, 0.01+0.98*float64(k)/float64(count-1))
		}
		scales[i] = scale{column, slices.Compact(knots)}
	}
	return scales
}

// sortedValues leaves out those that are unknown.
func sortedValues(samples []*sample, column int) []float32 {
	values := make([]float32, 0, len(samples))
	for _, s := range samples {
		if value := s.row[column]; !missing(value) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return values
}

func quantile(sorted []float32, share float64) float32 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[int(share*float64(len(sorted)-1))]
}

// locate returns the knot at or below a known value, and how far the value is on
// the way to the next. Values beyond the ends count as the ends.
func (s scale) locate(value float32) (knot int, onward float64) {
	next, found := slices.BinarySearch(s.knots, value)
	if found || next == 0 || next == len(s.knots) {
		return min(next, len(s.knots)-1), 0
	}
	below := float64(s.knots[next-1])
	return next - 1, (float64(value) - below) / (float64(s.knots[next]) - below)
}

// rank runs from 0 at the first knot to 1 at the last.
func (s scale) rank(value float32) float64 {
	knot, onward := s.locate(value)
	return (float64(knot) + onward) / float64(max(len(s.knots)-1, 1))
}

// bin returns 0 for an unknown value, and otherwise 1 more than its knot.
func (s scale) bin(value float32) uint8 {
	if missing(value) {
		return 0
	}
	knot, _ := s.locate(value)
	return uint8(knot + 1)
}
