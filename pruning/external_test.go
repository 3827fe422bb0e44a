package pruning

import (
	"math"
	"testing"
)

func TestBinAgreesWithTheSearch(t *testing.T) {
	input, binner := Input{Edges: gapEdges}, newBinner(gapEdges)
	for value := -2000; value <= 2000; value++ {
		if got, want := input.Bin(float64(value)), binner.bin(value); got != want {
			t.Fatalf("%d is in bin %d, and for the search in %d", value, got, want)
		}
	}
}

func TestOnlySoundExternalInputsPass(t *testing.T) {
	for _, c := range []struct {
		preset string
		input  Input
		sound  bool
	}{
		{External, Input{RealEdges: []float64{-0.5, 1e20}}, true},
		{External, Input{Edges: []int{0, math.MaxInt32}}, true},
		{External, Input{Categories: 2, Names: []string{"a", "b"}}, true},
		{External, Input{Categories: 3, Names: []string{"a", "b"}}, false},
		{External, Input{RealEdges: []float64{1, 1}}, false},
		{External, Input{RealEdges: []float64{math.NaN()}}, false},
		{External, Input{RealEdges: []float64{1}, Edges: []int{1}}, false},
		{Learned, Input{RealEdges: []float64{1}}, false},
		{Learned, Input{Edges: []int{0, math.MaxInt32}}, false},
	} {
		if err := c.input.check(c.preset); (err == nil) != c.sound {
			t.Errorf("%s input %+v: error %v", c.preset, c.input, err)
		}
	}
}
