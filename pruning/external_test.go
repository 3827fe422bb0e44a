package pruning

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestASampleFileMayNotUnpackWithoutBound(t *testing.T) {
	samples := &Samples{Schema: Schema{Kind: ExternalKind, Features: []Feature{{"first", []string{"0"}}}}}
	for i := range maxInputs {
		samples.Schema.Inputs = append(samples.Schema.Inputs, Input{Name: strconv.Itoa(i), Categories: 1})
	}
	bins := make([]uint8, maxInputs)
	for range blockSamples {
		samples.Add(Sample{Weight: 1, Bins: bins})
	}
	var file bytes.Buffer
	writer, err := NewSampleWriter(&file, samples.Schema)
	start := file.Len()
	if err != nil || writer.Write(samples) != nil {
		t.Fatalf("cannot write the samples: %v", err)
	}
	file.Write(bytes.Repeat(file.Bytes()[start:], 20))
	if _, err := ReadSamples(&file); err == nil || !strings.Contains(err.Error(), "times its size") {
		t.Errorf("error %v", err)
	}
}

func TestOnlySoundExternalInputsPass(t *testing.T) {
	for _, c := range []struct {
		kind  Kind
		input Input
		sound bool
	}{
		{ExternalKind, Input{RealEdges: []float64{-0.5, 1e20}}, true},
		{ExternalKind, Input{Edges: []int{0, math.MaxInt32}}, true},
		{ExternalKind, Input{Categories: 2, Names: []string{"a", "b"}}, true},
		{ExternalKind, Input{Categories: 3, Names: []string{"a", "b"}}, false},
		{ExternalKind, Input{RealEdges: []float64{1, 1}}, false},
		{ExternalKind, Input{RealEdges: []float64{math.NaN()}}, false},
		{ExternalKind, Input{RealEdges: []float64{1}, Edges: []int{1}}, false},
		{LearnedKind, Input{RealEdges: []float64{1}}, false},
		{LearnedKind, Input{Edges: []int{0, math.MaxInt32}}, false},
	} {
		if err := c.input.check(c.kind); (err == nil) != c.sound {
			t.Errorf("%s input %+v: error %v", c.kind, c.input, err)
		}
	}
}
