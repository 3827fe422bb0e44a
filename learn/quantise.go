package learn

import (
	"math"
	"sort"

	"github.com/sentei/sentei/pruning"
)

// tables holds one decision's weights in logits, by feature and entry. A
// feature that does not inform the decision has no table.
type tables [][]float64

// neverLogit is above the highest threshold that the search accepts.
const neverLogit = 16

// constantTables returns tables that give every sample the same logit. It is
// in the first table, since each sample selects exactly one entry of it.
func constantTables(layouts []pruning.Layout, features []int, logit float64) tables {
	t := make(tables, len(layouts))
	for _, feature := range features {
		t[feature] = make([]float64, layouts[feature].Size)
	}
	for entry := range t[features[0]] {
		t[features[0]][entry] = logit
	}
	return t
}

// quantise stores the tables as a decision's weights. It reports whether it had
// to clip the largest, so that every sum fits 16 bits.
func (t tables) quantise(weights [][][pruning.Decisions]int16, d pruning.Decision) (clipped bool) {
	largest := make([]float64, len(t))
	for feature, table := range t {
		for _, weight := range table {
			largest[feature] = max(largest[feature], math.Round(math.Abs(weight)*pruning.Scale))
		}
	}
	limit := float64(sort.Search(math.MaxInt16, func(limit int) bool {
		var bound float64
		for _, weight := range largest {
			bound += min(weight, float64(limit+1))
		}
		return bound > math.MaxInt16
	}))
	for feature, table := range t {
		clipped = clipped || largest[feature] > limit
		for entry, weight := range table {
			weights[feature][entry][d] = int16(min(max(math.Round(weight*pruning.Scale), -limit), limit))
		}
	}
	return clipped
}
