package pruning

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"
)

// Bin returns the bin of a number, or of a category by its number. Categories
// out of range count as the nearest.
func (in Input) Bin(value float64) uint8 {
	switch {
	case len(in.Edges) > 0:
		return uint8(sort.Search(len(in.Edges), func(i int) bool { return value < float64(in.Edges[i]) }))
	case len(in.RealEdges) > 0:
		return uint8(sort.Search(len(in.RealEdges), func(i int) bool { return value < in.RealEdges[i] }))
	}
	return uint8(max(0, min(value, float64(in.Categories-1))))
}

// checkExternal verifies what only the inputs of an external schema may have.
func (in Input) checkExternal(kind Kind) error {
	switch {
	case len(in.RealEdges)+len(in.Names) == 0:
		return nil
	case !kind.External():
		return errors.New("only another engine's inputs have real edges or names")
	case len(in.Edges) > 0 || len(in.Names) != in.Categories || len(in.Names) > 0 && len(in.RealEdges) > 0:
		return errors.New("its edges, categories and names disagree")
	}
	for i, edge := range in.RealEdges {
		if !(math.Abs(edge) <= math.MaxFloat64) || i > 0 && edge <= in.RealEdges[i-1] {
			return errors.New("its edges do not ascend, or are out of range")
		}
	}
	return nil
}

// Weight returns the number of decisions that sample i stands for.
func (s *Samples) Weight(i int) float64 {
	if s.weights != nil {
		return float64(s.weights[i])
	}
	return float64(s.rows[i*s.width()+weightColumn])
}

// SetWeights gives each sample a weight that need not be whole. Such a list is
// complete: it takes no more samples, and no sample file can hold it.
func (s *Samples) SetWeights(weights []float32) error {
	unsound := func(weight float32) bool { return cmp.Compare(weight, 0) <= 0 || weight > math.MaxFloat32 }
	if len(weights) != s.Len() || slices.ContainsFunc(weights, unsound) {
		return errors.New("each sample needs a finite weight above 0")
	}
	s.weights = weights
	return nil
}
