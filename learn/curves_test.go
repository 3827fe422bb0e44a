package learn

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestTradeoffsWeighNodesAndMistakes(t *testing.T) {
	var s savings
	// Of 100 nodes and 4 positives, in the order in which the model skips them.
	s.add(-200, pruning.Sample{Cost: pruning.CostOf(8), Rules: pruning.LateRule | pruning.FutilityRule}, 4)
	s.add(-1, pruning.Sample{Cost: pruning.CostOf(16), Rules: pruning.LateRule, Positive: true}, 1)
	s.add(0, pruning.Sample{Cost: pruning.CostOf(4), Rules: pruning.ExchangeRule}, 10)
	s.add(90, pruning.Sample{Cost: pruning.CostOf(4), Positive: true}, 3)
	var got Curves
	s.fill(&got)
	want := Curves{
		Tradeoffs:    []Tradeoff{{0, 0}, {0.32, 0}, {0.48, 0.25}, {0.88, 0.25}, {1, 1}},
		AtThresholds: Tradeoff{0.48, 0.25},
		Rules: map[pruning.Rules]Tradeoff{
			pruning.FutilityRule: {0.32, 0}, pruning.LateRule: {0.48, 0.25}, pruning.HistoryRule: {},
			pruning.ExchangeRule: {0.40, 0}, pruning.AllRules: {0.88, 0.25},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestCurvesAgreeWithTheMetricsAndLeaveTheModelAlone(t *testing.T) {
	samples := edited(plantedSamples(pruning.LearnedKind, 60_000, 100), func(s *pruning.Sample) bool {
		s.Cost = 1
		return true
	})
	plain, plainReport := mustTrain(t, samples, Options{})
	model, report := mustTrain(t, samples, Options{Curves: true})
	c := report.Curves
	if report.Curves = nil; !reflect.DeepEqual(model, plain) || !reflect.DeepEqual(report, plainReport) {
		t.Fatal("asking for curves changed the model or its report")
	}

	// When every move costs the same, the nodes saved are the moves skipped.
	m := report.Metrics
	skipped := m.PositiveShare*m.WronglyPruned + (1-m.PositiveShare)*(1-m.WronglyKept)
	if at := c.AtThresholds; at.WronglyPruned != m.WronglyPruned || math.Abs(at.NodesSaved-skipped) > 1e-9 ||
		skipped == 0 {
		t.Errorf("the model stands at %+v, and its metrics at %g and %g", at, skipped, m.WronglyPruned)
	}

	var games []int
	for _, point := range c.Learning {
		games = append(games, point.Games)
	}
	first, last, prune := c.Learning[0], c.Learning[len(c.Learning)-1], report.Decisions[pruning.Prune]
	if !slices.Equal(games, []int{1, 3, 10, 30, 90}) || first.AUC >= last.AUC || first.AUC <= 0.5 ||
		first.Samples*60 > last.Samples || last.AUC != prune.Metrics.AUC {
		t.Errorf("learning curve: %+v", c.Learning)
	}

	heldOut, want := splitGames(samples, defaultValidation, 0).measured, make([]float32, 2)
	for i := range samples.Len() {
		if s := samples.At(i); s.Decision == pruning.Prune && !heldOut[s.Game] {
			want[s.Bins[5]] += float32(s.Weight)
		}
	}
	if got := c.Usage[pruning.Prune][0]; !slices.Equal(got, want) || c.Usage[pruning.Rest][0] != nil {
		t.Errorf("the first table is used %v times, want %v", got, want)
	}
}

func TestLearningCurveIsMeasuredOnHeldOutGames(t *testing.T) {
	samples := plantedSamples(pruning.PaperKind, 30_000, 100)
	heldOut := splitGames(samples, defaultValidation, 0).measured
	flipped := edited(samples, func(s *pruning.Sample) bool { s.Positive = s.Positive != heldOut[s.Game]; return true })
	_, report := mustTrain(t, flipped, Options{Curves: true})
	if points := report.Curves.Learning; len(points) != 5 || slices.ContainsFunc(points, func(p LearningPoint) bool {
		return p.AUC >= 0.5
	}) {
		t.Errorf("with the held-out labels flipped, the curve is %+v", points)
	}
	if len(report.Curves.Tradeoffs) > 0 {
		t.Error("samples without costs gave a trade-off")
	}
}

func TestCalibrationUndoesTheClassWeight(t *testing.T) {
	for _, weight := range []float64{1, 50} {
		_, report := mustTrain(t, plantedSamples(pruning.PaperKind, 60_000, 100),
			Options{Curves: true, ClassWeight: weight, Validation: 0.5})
		points := report.Curves.Calibration
		off := func(p CalibrationPoint) bool { return math.Abs(math.Log(p.Observed/p.Predicted)) > 0.3 }
		if len(points) < 4 || slices.ContainsFunc(points, off) {
			t.Errorf("class weight %g: %+v", weight, points)
		}
	}
}
