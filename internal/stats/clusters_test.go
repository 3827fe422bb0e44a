package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestStudentFactorAgreesWithTheTables(t *testing.T) {
	for clusters, quantile := range map[float64]float64{3: 4.303, 8: 2.365, 31: 2.042, 1e9: z95} {
		if got, want := studentFactor(clusters), square(quantile/z95); !near(got, want, 0.01) {
			t.Errorf("%g clusters: %g, want %g", clusters, got, want)
		}
	}
}

func TestOpeningsThatDecideTheirPairsCountOnce(t *testing.T) {
	var c Clusters
	for pair := range 160 {
		c.Add(uint64(1+pair%8), []int{4, 4, 4, 4, 4, 0, 0, 2}[pair%8])
		if pair == 7 && (c.Sample().Effective != 0 || c.Exhausted()) {
			t.Errorf("no opening has come again, but the sample is %+v", c.Sample())
		}
	}
	if s := c.Sample(); !near(s.Effective, 8, 1e-9) || !c.Exhausted() || s.Summary().Elo.Sign() != 0 {
		t.Errorf("the sample is %+v, with %+v", s, s.Summary())
	}
}

func TestIntervalsHoldWithASmallBook(t *testing.T) {
	matches, sizes := 1000, []int{8}
	if testenv.Exhaustive() {
		matches, sizes = 10_000, []int{1, 2, 4, 8, 30}
	}
	random := rand.New(rand.NewPCG(5, 6))
	var named worst
	for _, openings := range sizes {
		for _, spread := range []float64{0, 0.05, 0.2} {
			for _, laps := range []int{2, 20} {
				leaders := 0
				for range matches {
					var c Clusters
					for opening := range openings {
						truth := pairsOf(0.5+spread*random.NormFloat64(), 0.4, 0)
						for range laps {
							c.Add(uint64(1+opening), truth.draw(random))
						}
					}
					leaders += count(c.Sample().Summary().Elo.Sign() != 0)
				}
				named.note(float64(leaders)/float64(matches), "%d openings, spread %g, %d laps", openings, spread, laps)
			}
		}
	}
	named.wantAtMost(t, 0.06, "a stronger side is named")
}
