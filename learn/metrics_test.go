package learn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestMetricsOfAWorkedExample(t *testing.T) {
	var counts tally
	counts.add(-math.Log(3), true, false, 4)
	counts.add(-math.Log(3), true, true, 1)
	counts.add(0, false, false, 2)
	counts.add(math.Log(3), false, true, 3)
	got := counts.metrics()
	logLoss := -(4*math.Log(0.75) + math.Log(0.25) + 2*math.Log(0.5) + 3*math.Log(0.75)) / 10
	want := Metrics{
		Accuracy: 0.7, WronglyPruned: 0.25, WronglyKept: 2.0 / 6, AUC: 20.0 / 24, LogLoss: got.LogLoss,
		PositiveShare: 0.4,
	}
	if got != want || math.Abs(got.LogLoss-logLoss) > 1e-12 {
		t.Errorf("got %+v, want %+v with log-loss %v", got, want, logLoss)
	}
}

func TestAUCMatchesItsDefinition(t *testing.T) {
	type prediction struct{ logit, weight float64 }
	random := rand.New(rand.NewPCG(7, 8))
	var counts tally
	byLabel := make(map[bool][]prediction)
	for range 600 {
		// Few distinct logits make many ties.
		p := prediction{float64(random.IntN(40)-20) / 8, float64(1 + random.IntN(5))}
		positive := random.Float64() < sigmoid(p.logit)
		byLabel[positive] = append(byLabel[positive], p)
		counts.add(p.logit, false, positive, p.weight)
	}
	var ordered, pairs float64
	for _, positive := range byLabel[true] {
		for _, negative := range byLabel[false] {
			weight := positive.weight * negative.weight
			pairs += weight
			if positive.logit > negative.logit {
				ordered += weight
			} else if positive.logit == negative.logit {
				ordered += weight / 2
			}
		}
	}
	if got := counts.metrics().AUC; math.Abs(got-ordered/pairs) > 1e-12 {
		t.Errorf("AUC %v, want %v", got, ordered/pairs)
	}
}

func TestMetricsAreAlwaysFinite(t *testing.T) {
	var counts tally
	if got := counts.metrics(); got != (Metrics{AUC: 0.5}) {
		t.Errorf("no samples gave %+v", got)
	}
	counts.add(5000, false, false, 1)
	if got := counts.metrics(); got != (Metrics{WronglyKept: 1, AUC: 0.5, LogLoss: 5000}) {
		t.Errorf("one surely wrong negative gave %+v", got)
	}
}
