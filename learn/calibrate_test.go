package learn

import (
	"math"
	"slices"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestCalibrationMeetsTheShareOnHeldOutGames(t *testing.T) {
	samples := plantedSamples(pruning.ExternalKind, 40_000, 10)
	for asked, want := range map[float64]float64{0: DefaultWronglyPruned, 0.4: 0.4} {
		_, report := mustTrain(t, samples, Options{WronglyPruned: asked, Validation: 0.5})
		if got := report.Metrics.WronglyPruned; math.Abs(got-want) > 0.02 {
			t.Errorf("asked for %v, and %v of the held-out positives are pruned", want, got)
		}
	}
}

func TestRealWeightsCountAsWholeOnesDo(t *testing.T) {
	samples := plantedSamples(pruning.ExternalKind, 5000, 10)
	want, _ := mustTrain(t, samples, Options{L2: 4})
	quarters := make([]float32, samples.Len())
	for i := range quarters {
		quarters[i] = float32(samples.Weight(i)) / 4
	}
	if err := samples.SetWeights(quarters); err != nil {
		t.Fatal(err)
	}
	got, _ := mustTrain(t, samples, Options{L2: 1})
	if !slices.EqualFunc(got.Weights, want.Weights, slices.Equal) || got.Thresholds != want.Thresholds {
		t.Error("a quarter of the weights and of the penalty gives another model")
	}
}
