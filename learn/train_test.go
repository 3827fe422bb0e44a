package learn

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/pruning"
)

// edited returns the samples that edit keeps, as it leaves them.
func edited(samples *pruning.Samples, edit func(*pruning.Sample) bool) *pruning.Samples {
	result := &pruning.Samples{Schema: samples.Schema}
	for i := range samples.Len() {
		if sample := samples.At(i); edit(&sample) {
			result.Add(sample)
		}
	}
	return result
}

func TestRecoversPlantedProbabilities(t *testing.T) {
	for _, c := range []struct {
		name          string
		kind          pruning.Kind
		options       Options
		shift, within float64
	}{
		{"plain", pruning.LearnedKind, Options{}, 0, 0.06},
		{"down-sampled again", pruning.LearnedKind, Options{KeepNegatives: 0.2}, 0, 0.12},
		{"with a class weight", pruning.LearnedKind, Options{ClassWeight: 5}, math.Log(5), 0.06},
		{"with the paper's class weight", pruning.PaperKind, Options{}, math.Log(50), 0.04},
	} {
		samples := plantedSamples(c.kind, 160_000, 50)
		model, report := mustTrain(t, samples, c.options)
		const probes = 1000
		var bias, squares float64
		for i := range probes {
			sample := samples.At(i)
			logit := float64(logitOf(t, model, samples.Schema, sample.Decision, sample.Bins)) / pruning.Scale
			miss := logit - c.shift - plantedLogit(sample.Decision, sample.Bins)
			bias, squares = bias+miss/probes, squares+miss*miss/probes
		}
		if math.Abs(bias) > 0.02 || math.Sqrt(squares) > c.within || len(report.Warnings) > 0 {
			t.Errorf("%s: logits are off by %.3f, with bias %.3f; warnings %q", c.name, math.Sqrt(squares), bias,
				report.Warnings)
		}
		first := report.Decisions[0]
		if thinned := 3*first.Trained < 2*first.Samples; thinned != (c.options.KeepNegatives > 0) {
			t.Errorf("%s: trained on %d of %d samples", c.name, first.Trained, first.Samples)
		}
	}
}

func TestSameSeedGivesTheSameBytes(t *testing.T) {
	samples := searchLikeSamples(40_000)
	samples = edited(samples, func(s *pruning.Sample) bool { s.Decision = pruning.Prune; return true })
	train := func(seed uint64, jobs int) ([]byte, Report) {
		model, report := mustTrain(t, samples,
			Options{Seed: seed, Jobs: jobs, KeepNegatives: 0.8, Features: []string{"input0", "input9", "input19"}})
		file, err := model.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		return file, report
	}
	want, wantReport := train(1, 1)
	if got, report := train(1, 5); !bytes.Equal(got, want) || !reflect.DeepEqual(report, wantReport) {
		t.Error("the number of jobs changed the model or the report")
	}
	if _, report := train(2, 1); report.Metrics == wantReport.Metrics {
		t.Error("another seed changed nothing")
	}
}

func TestSplitHoldsOutWholeGames(t *testing.T) {
	for _, c := range []struct {
		games, heldOut int
		share          float64
	}{{1, 0, 0.1}, {2, 1, 0.1}, {2, 1, 0.9}, {3, 1, 0.001}, {200, 50, 0.25}} {
		_, report := mustTrain(t, plantedSamples(pruning.PaperKind, 10*c.games, c.games), Options{Validation: c.share})
		measured, trained := 10*c.heldOut, 10*(c.games-c.heldOut)
		if c.games == 1 {
			measured = 10
		}
		warned := strings.Contains(strings.Join(report.Warnings, "\n"), "one game")
		if report.Games != c.games || report.HeldOutGames != c.heldOut || warned != (c.games == 1) ||
			report.Measured != measured || report.Decisions[0].Trained != trained {
			t.Errorf("%+v gave %+v", c, report)
		}
	}
}

func TestHeldOutGamesDoNotShapeTheModel(t *testing.T) {
	// The games interleave, as they do in merged files.
	next := uint32(0)
	samples := edited(plantedSamples(pruning.LearnedKind, 8000, 1), func(s *pruning.Sample) bool {
		s.Game, next = next%20, next+1
		return true
	})
	heldOut := splitGames(samples, defaultValidation, 0).measured
	flipped := edited(samples, func(s *pruning.Sample) bool { s.Positive = s.Positive != heldOut[s.Game]; return true })

	model, report := mustTrain(t, samples, Options{})
	other, otherReport := mustTrain(t, flipped, Options{})
	if !reflect.DeepEqual(model, other) {
		t.Error("the labels of held-out games changed the model")
	}
	if report.Metrics.AUC < 0.6 || math.Abs(report.Metrics.AUC+otherReport.Metrics.AUC-1) > 1e-9 {
		t.Errorf("AUC %v became %v with the held-out labels flipped", report.Metrics.AUC, otherReport.Metrics.AUC)
	}
}

func TestReportDescribesTheStoredModel(t *testing.T) {
	samples := plantedSamples(pruning.LearnedKind, 20_000, 20)
	thresholds := [pruning.Decisions]pruning.Threshold{
		{Base: -80, Slope: 90}, {Base: -120}, {Base: -100, Slope: 40}, {Base: -60, Slope: 70},
	}
	model, report := mustTrain(t, samples, Options{
		Thresholds: &thresholds, KeepNegatives: 0.5, ClassWeight: 2, Seed: 9,
	})

	heldOut := splitGames(samples, defaultValidation, 9).measured
	var own [pruning.Decisions]tally
	var pooled tally
	for i := range samples.Len() {
		if s := samples.At(i); heldOut[s.Game] {
			logit := logitOf(t, model, samples.Schema, s.Decision, s.Bins)
			acted := logit < thresholds[s.Decision].At(int(s.Bins[1]))
			own[s.Decision].add(float64(logit)/pruning.Scale, acted, s.Positive, float64(s.Weight))
			if s.Decision >= pruning.Prune {
				pooled.add(float64(logit)/pruning.Scale, acted, s.Positive, float64(s.Weight))
			}
		}
	}
	if want := pooled.metrics(); report.Metrics != want || want.WronglyPruned == 0 || model.Thresholds != thresholds {
		t.Errorf("pooled metrics %+v, want %+v", report.Metrics, want)
	}
	for d, decision := range report.Decisions {
		if want := own[d].metrics(); decision.Metrics != want {
			t.Errorf("%s: metrics %+v, want %+v", decision.Decision, decision.Metrics, want)
		}
	}
}

func TestCountsDecisionsThatQuantisingChanges(t *testing.T) {
	// Odds of 1000 to 1001 are just below a threshold of 0, and round up to it.
	samples := &pruning.Samples{Schema: smallSchema(pruning.PaperKind)}
	for i := range 2001 {
		samples.Add(pruning.Sample{Decision: pruning.Prune, Positive: i < 1000, Weight: 1, Bins: make([]uint8, 6)})
	}
	for base, want := range map[int]int{0: 2001, 50: 0, -50: 0} {
		thresholds := [pruning.Decisions]pruning.Threshold{pruning.Prune: {Base: base}}
		if _, report := mustTrain(t, samples, Options{
			ClassWeight: 1, Thresholds: &thresholds,
		}); report.ChangedByQuantising != want {
			t.Errorf("threshold %d: %d changed, want %d", base, report.ChangedByQuantising, want)
		}
	}
}

func TestDecisionsWithoutBothClassesNeverAct(t *testing.T) {
	all := plantedSamples(pruning.LearnedKind, 4000, 10)
	samples := edited(all, func(s *pruning.Sample) bool {
		return s.Decision == pruning.Prune || s.Decision == pruning.Rest && !s.Positive ||
			s.Decision == pruning.Generate && s.Positive
	})
	model, report := mustTrain(t, samples, Options{})
	for i := range 200 {
		s := all.At(i)
		if never := logitOf(t, model, all.Schema, s.Decision,
			s.Bins) == neverLogit*pruning.Scale; never == (s.Decision == pruning.Prune) {
			t.Fatalf("decision %s: never acts is %v", s.Decision, never)
		}
	}
	// A game without noisy moves is normal, and gets no warning.
	if _, err := json.Marshal(report); err != nil || len(report.Warnings) != 2 {
		t.Errorf("report %+v, error %v", report, err)
	}
}

func TestModelSaysHowItWasMade(t *testing.T) {
	samples := plantedSamples(pruning.PaperKind, 500, 5)
	model, _ := mustTrain(t, samples, Options{L2: 2.5, Seed: 7, Features: []string{"-margin"}})
	want := maps.Clone(model.Origin)
	maps.Copy(want, map[string]string{
		"positions": "synthetic", "train.l2": "2.5", "train.seed": "7", "train.class_weight": "50",
		"train.samples": "500",
	})
	if !maps.Equal(model.Origin, want) {
		t.Errorf("origin %v, want %v", model.Origin, want)
	}
	if !reflect.DeepEqual(samples.Schema, smallSchema(pruning.PaperKind)) {
		t.Errorf("training changed the samples' schema to %+v", samples.Schema)
	}
}

func TestProgressAndCancelling(t *testing.T) {
	samples := plantedSamples(pruning.LearnedKind, 3000, 10)
	var seen []int
	mustTrain(t, samples, Options{Progress: func(done, total int) { seen = append(seen, 100*done/total) }})
	if !slices.IsSorted(seen) || len(seen) < 10 || seen[0] != 0 || seen[len(seen)-1] != 100 {
		t.Errorf("progress went %v", seen)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	model, _, err := TrainPruning(ctx, samples, Options{Progress: func(done, total int) {
		if 2*done > total {
			cancel()
		}
	}})
	if model != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave error %v", err)
	}
}

func TestRefusesWhatCannotBeTrained(t *testing.T) {
	good := plantedSamples(pruning.LearnedKind, 100, 5)
	for _, c := range []struct {
		samples *pruning.Samples
		options Options
		want    string
	}{
		{nil, Options{}, "no samples"},
		{&pruning.Samples{Schema: good.Schema}, Options{}, "no samples"},
		{
			edited(good, func(s *pruning.Sample) bool { s.Weight = 0; return true }), Options{},
			"sample 1 has an unknown decision or rule, or no weight",
		},
		{
			edited(good, func(s *pruning.Sample) bool { s.Bins = []uint8{0, 1, 4, 0, 0, 0}; return true }), Options{},
			"sample 1 has no valid gap",
		},
		{good, Options{L2: -1}, "L2 penalty is -1"},
		{good, Options{ClassWeight: math.NaN()}, "class weight is NaN"},
		{good, Options{KeepNegatives: 1.5}, "negatives to keep is 1.5"},
		{good, Options{Validation: 1}, "validation share is 1"},
		{good, Options{
			Thresholds: &[pruning.Decisions]pruning.Threshold{pruning.Rest: {Slope: -5}},
		}, "learned.rest.slope is -5"},
	} {
		if _, _, err := TrainPruning(t.Context(), c.samples, c.options); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
}

func TestATinyGameIsNotHeldOutAlone(t *testing.T) {
	samples := plantedSamples(pruning.PaperKind, 600, 6)
	before, kept := splitGames(samples, defaultValidation, 0), 0
	after := splitGames(edited(samples, func(s *pruning.Sample) bool {
		if before.measured[s.Game] {
			kept++
		}
		return !before.measured[s.Game] || kept == 1
	}), defaultValidation, 0)
	if before.heldOutGames != 1 || after.heldOutGames != 2 || len(after.training) != 4 {
		t.Errorf("%d games are held out, and %d if the first has one sample", before.heldOutGames, after.heldOutGames)
	}
}
