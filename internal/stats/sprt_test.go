package stats

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestBoundsAndVerdicts(t *testing.T) {
	test := SPRT{Elo1: 5, Beta: 0.1}
	if lower, upper := test.Bounds(); !near(lower, -2.2513, 1e-4) || !near(upper, 2.8904, 1e-4) {
		t.Errorf("bounds %g, %g", lower, upper)
	}
	for llr, want := range map[float64]Verdict{-2.26: AcceptH0, -2.25: Continue, 2.89: Continue, 2.9: AcceptH1} {
		if got := test.Verdict(llr); got != want {
			t.Errorf("LLR %g: %s, want %s", llr, got, want)
		}
	}
}

func TestBadTestsAreRefused(t *testing.T) {
	for _, c := range []struct {
		test SPRT
		want string
	}{
		{SPRT{Elo1: 232}, "outside the normalized model's range"},
		{SPRT{Elo0: -1e9, Model: Logistic}, "outside the logistic model's range"},
		{SPRT{Elo1: math.NaN()}, "outside"},
		{SPRT{Elo0: 5}, "wrong order"},
		{SPRT{Elo1: 5, Model: "bayes"}, "unknown SPRT model"},
		{SPRT{Elo1: 5, Alpha: -0.1}, "error rates"},
		{SPRT{Elo1: 5, Beta: math.NaN()}, "error rates"},
		{SPRT{Elo1: 5, Alpha: 0.5, Beta: 0.5}, "error rates"},
	} {
		if _, err := c.test.LLR(Sample{Counts: Pentanomial{1, 2, 3, 4, 5}}); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: error %v, want %q", c.test, err, c.want)
		}
	}
}

// A match must never stop for want of a ratio, however one-sided it is.
func TestEveryValidTestGivesAFiniteRatio(t *testing.T) {
	tests := []SPRT{{Elo1: maxLogisticElo, Model: Logistic}, {Elo1: 5, Model: Logistic}}
	for _, elo := range []float64{0.01, 0.5, 2, 5, 20, 50, 100, 150, 200, 220, maxNormalizedElo} {
		tests = append(tests, SPRT{Elo1: elo})
	}
	for _, test := range tests {
		mirror := SPRT{Elo0: -test.Elo1, Model: test.Model}
		for _, p := range extremeCounts() {
			llr, err := test.LLR(Sample{Counts: p})
			opposite, _ := mirror.LLR(Sample{Counts: p.Reversed()})
			if err != nil || !finite(llr) || !near(llr, -opposite, 1e-5) {
				t.Errorf("%+v on %v: %g, mirrored %g: %v", test, p, llr, opposite, err)
			}
		}
	}
}

func TestFitMeetsTheHypothesisInOneSidedSamples(t *testing.T) {
	for _, p := range append(extremeCounts(), Pentanomial{46108, 6320, 1, 0, 0}) {
		observed, _ := p.shares()
		q, err := fitLogistic(observed, 5)
		if err != nil || !near(q.moment(0, 0), 1, 1e-9) || !near(q.mean(), ExpectedScore(5), 1e-9) {
			t.Errorf("%v: fitted %v: %v", p, q, err)
		}
	}
}

func TestErrorRatesAreNearNominal(t *testing.T) {
	runs, elo1 := 1000, 30.0
	if testenv.Exhaustive() {
		runs, elo1 = 4000, 10
	}
	for i, model := range []Model{Normalized, Logistic} {
		test, fit := SPRT{Elo1: elo1, Model: model}, fitNormalized
		if model == Logistic {
			fit = fitLogistic
		}
		for j, wrong := range []Verdict{AcceptH1, AcceptH0} {
			truth, err := fit(typicalPairs, elo1*float64(j))
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(uint64(i), uint64(j)))
			mistakes, pairs := 0, 0
			for range runs {
				var p Pentanomial
				verdict := Continue
				for ; verdict == Continue; pairs++ {
					p[truth.draw(random)]++
					llr, err := test.LLR(Sample{Counts: p})
					if err != nil {
						t.Fatal(err)
					}
					verdict = test.Verdict(llr)
				}
				if verdict == wrong {
					mistakes++
				}
			}
			rate := float64(mistakes) / float64(runs)
			t.Logf("%s 0,%g: wrongly accepted %s in %.1f%% of %d tests of %d pairs on average", model, elo1, wrong,
				100*rate, runs, pairs/runs)
			if rate < 0.03 || rate > 0.07 {
				t.Errorf("%s: wrongly accepted %s in %.1f%% of tests", model, wrong, 100*rate)
			}
		}
	}
}

func FuzzParseHypotheses(f *testing.F) {
	f.Add("[-1.75, 0.25]")
	f.Add("nan,inf")
	f.Add("0,500")
	f.Fuzz(func(t *testing.T, text string) {
		elo0, elo1, err := ParseHypotheses(text)
		if err != nil {
			return
		}
		llr, _ := SPRT{Elo0: elo0, Elo1: elo1}.LLR(Sample{Counts: Pentanomial{0, 3, 9, 4, 1}})
		if !finite(elo0, elo1, llr) {
			t.Errorf("%q: %g, %g give %g", text, elo0, elo1, llr)
		}
	})
}

func BenchmarkLLR(b *testing.B) {
	for b.Loop() {
		if _, err := (SPRT{Elo1: 5}).LLR(Sample{Counts: Pentanomial{48, 910, 2104, 1032, 66}}); err != nil {
			b.Fatal(err)
		}
	}
}
