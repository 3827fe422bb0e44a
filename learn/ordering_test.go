package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestOrderingRecoversASoftmax(t *testing.T) {
	planted := []float64{0, 2, -1, 1}
	samples := &pruning.Samples{Schema: pruning.Schema{
		Kind:     pruning.OrderingKind,
		Inputs:   []pruning.Input{{Name: "first", Categories: 2}, {Name: "kind", Categories: len(planted)}},
		Features: []pruning.Feature{{Name: "kind", Inputs: []string{"kind"}}},
	}}
	random := rand.New(rand.NewPCG(1, 2))
	for node := range 8000 {
		// The greatest logit plus Gumbel noise is a draw from the softmax.
		winner, best := 0, math.Inf(-1)
		for kind, logit := range planted {
			if noisy := logit - math.Log(random.ExpFloat64()); noisy > best {
				winner, best = kind, noisy
			}
		}
		for kind := range planted {
			samples.Add(pruning.Sample{
				Game: uint32(node / 100), Decision: pruning.Prune, Positive: kind == winner, Weight: 1,
				Bins: []uint8{uint8(1 - min(kind, 1)), uint8(kind)},
			})
		}
	}
	model, report := mustTrain(t, samples, Options{Validation: 0.3})
	var sum float64
	for _, logit := range planted {
		sum += math.Exp(logit)
	}
	for kind, logit := range planted {
		if got, want := float64(model.Weights[0][kind][pruning.Prune])/pruning.Scale,
			logit-math.Log(sum); math.Abs(got-want) > 0.2 {
			t.Errorf("kind %d has the log-probability %.2f, want %.2f", kind, got, want)
		}
	}
	tries := (math.Exp(2) + 2*math.Exp(1) + 3 + 4*math.Exp(-1)) / sum
	if o := report.Ordering; o.Nodes != 2400 || math.Abs(o.First-math.Exp(2)/sum) > 0.03 ||
		math.Abs(o.Tries-tries) > 0.06 {
		t.Errorf("%+v, want %.2f tries", o, tries)
	}
}

func TestAnOrderingsSampleCountsAsItWeighs(t *testing.T) {
	samples := &pruning.Samples{Schema: pruning.Schema{
		Kind:     pruning.OrderingKind,
		Inputs:   []pruning.Input{{Name: "first", Categories: 2}, {Name: "kind", Categories: 2}},
		Features: []pruning.Feature{{Name: "kind", Inputs: []string{"kind"}}},
	}}
	// One move of the first kind succeeds as often as five of the second together, which have two rows.
	for node := range 4000 {
		for i, weight := range []uint8{1, 1, 4} {
			samples.Add(pruning.Sample{
				Game: uint32(node / 100), Decision: pruning.Prune, Positive: i == node%2, Weight: weight,
				Bins: []uint8{uint8(1 - min(i, 1)), uint8(min(i, 1))},
			})
		}
	}
	// Any order does where every move succeeds, so such a node is not measured.
	for game := range uint32(40) {
		samples.Add(pruning.Sample{Game: game, Decision: pruning.Prune, Positive: true, Weight: 1, Bins: []uint8{1, 0}})
	}
	model, report := mustTrain(t, samples, Options{})
	lead := float64(model.Weights[0][0][pruning.Prune]-model.Weights[0][1][pruning.Prune]) / pruning.Scale
	if o := report.Ordering; math.Abs(lead-math.Log(5)) > 0.1 ||
		math.Abs(o.Moves-6)+math.Abs(o.Tries-2.5)+math.Abs(o.Chance-1.0/6) > 1e-6 {
		t.Errorf("the first kind leads by %.2f, want ln 5; %+v, want 2.5 tries of 6 moves", lead, o)
	}
}
