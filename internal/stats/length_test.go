package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Each test is asked after 300 pairs, and then played to its end.
func TestRemainingIsNearWhatSimulatedTestsTake(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range []SPRT{{Elo1: 15}, {Elo1: 10, Model: Logistic}} {
		var told, taken float64
		for i := range 120 {
			lead := float64(i%4-1) * 0.004
			truth := distribution{0.05 - lead, 0.25 - lead, 0.4, 0.25 + lead, 0.05 + lead}
			var s Sample
			for pairs := 10; ; pairs += 10 {
				for range 10 {
					s.Counts[truth.draw(random)]++
				}
				llr, err := test.LLR(s)
				if err != nil {
					t.Fatal(err)
				}
				if pairs == 300 {
					told += test.Remaining(s, llr)
				}
				if test.Verdict(llr) != Continue {
					taken += float64(max(pairs-300, 0))
					break
				}
			}
		}
		if ratio := told / taken; !(math.Abs(ratio-1) < 0.3) {
			t.Errorf("%+v: told %.0f pairs, took %.0f", test, told, taken)
		}
	}
	for _, counts := range []Pentanomial{{}, {2: 50}, {4: 1}} {
		if left := (SPRT{Elo1: 5, Model: Logistic}).Remaining(Sample{Counts: counts}, 0); !(left >= 0 && left < 1e9) {
			t.Errorf("%v leaves %v pairs", counts, left)
		}
	}
}
