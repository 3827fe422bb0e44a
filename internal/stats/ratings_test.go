package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func rate(t *testing.T, players int, pairings ...Pairing) []Rating {
	t.Helper()
	ratings, err := Ratings(players, pairings)
	if err != nil {
		t.Fatalf("%v: %v", pairings, err)
	}
	var sum float64
	for _, r := range ratings {
		if sum += r.Elo; !finite(r.Elo, r.Elo95) || r.Elo95 <= 0 {
			t.Fatalf("%v: ratings %v", pairings, ratings)
		}
	}
	if !near(sum, 0, 1e-3) {
		t.Fatalf("%v: ratings %v sum to %g", pairings, ratings, sum)
	}
	return ratings
}

func TestTwoRatingsAgreeWithTheSummary(t *testing.T) {
	p := Pentanomial{48, 910, 2104, 1032, 66}
	ratings, want := rate(t, 2, Pairing{0, 1, p}), p.Summary()
	if !near(2*ratings[0].Elo, want.Elo, 1e-6) || !near(2*ratings[0].Elo95, want.Elo95, 1e-3) {
		t.Errorf("ratings %v, want half of %+v", ratings, want)
	}
}

func TestRatingsReproduceConsistentOdds(t *testing.T) {
	// Odds of 3 to 1 between neighbours, and so 9 to 1 between the ends.
	ratings := rate(t, 3,
		Pairing{0, 1, Pentanomial{0, 0, 5, 0, 5}}, Pairing{2, 1, Pentanomial{0, 10, 0, 0, 0}}, Pairing{0, 2, Pentanomial{0, 0, 2, 0, 8}})
	if step := 400 * math.Log10(3); !near(ratings[0].Elo, step, 1e-6) || !near(ratings[2].Elo, -step, 1e-6) {
		t.Errorf("ratings %v, want steps of %g", ratings, step)
	}
}

func TestSweepsGiveFiniteOrderedRatings(t *testing.T) {
	sweep := Pentanomial{4: 10}
	ratings := rate(t, 4, Pairing{0, 1, sweep}, Pairing{0, 2, sweep}, Pairing{1, 2, sweep}, Pairing{0, 3, Pentanomial{}})
	if ratings[0].Elo < 400 || ratings[2].Elo > -400 || ratings[0].Elo95 < 100 {
		t.Errorf("ratings %v", ratings)
	}
	if ratings[3].Elo != 0 || ratings[3].Elo95 < 1000 {
		t.Errorf("a player without games is rated %v", ratings[3])
	}
	if all, nearly := rate(t, 2, Pairing{0, 1, sweep}), rate(t, 2, Pairing{0, 1, Pentanomial{3: 1, 4: 9}}); all[0].Elo <= nearly[0].Elo {
		t.Errorf("a sweep rates %v, and one draw more %v", all, nearly)
	}
}

func TestAnyTournamentCanBeRated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		players := 2 + random.IntN(7)
		pairings := make([]Pairing, random.IntN(2*players))
		for i := range pairings {
			first := random.IntN(players)
			pairings[i] = Pairing{First: first, Second: (first + 1 + random.IntN(players-1)) % players}
			for range random.IntN(3) {
				pairings[i].Pairs[min(4, random.IntN(8))] += []int{1, 30, 100_000}[random.IntN(3)]
			}
		}
		rate(t, players, pairings...)
	}
}

func TestRatingIntervalsCoverTheTruth(t *testing.T) {
	const tournaments = 1000
	truth := []float64{-90, -10, 20, 80}
	random := rand.New(rand.NewPCG(3, 4))
	covered := 0
	for range tournaments {
		var pairings []Pairing
		for i := range truth {
			for j := range i {
				pairs, _ := fitLogistic(typicalPairs, truth[i]-truth[j])
				pairing := Pairing{First: i, Second: j}
				for range 50 {
					pairing.Pairs[pairs.draw(random)]++
				}
				pairings = append(pairings, pairing)
			}
		}
		for i, r := range rate(t, len(truth), pairings...) {
			if math.Abs(r.Elo-truth[i]) <= r.Elo95 {
				covered++
			}
		}
	}
	share := float64(covered) / float64(tournaments*len(truth))
	if t.Logf("%.1f%% of the intervals hold the true rating", 100*share); share < 0.935 || share > 0.965 {
		t.Error("want 95%")
	}
}

func TestImpossiblePairingsAreRefused(t *testing.T) {
	for _, p := range []Pairing{{First: 1, Second: 1}, {Second: 2}, {First: -1}} {
		if _, err := Ratings(2, []Pairing{p}); err == nil {
			t.Errorf("%v was accepted", p)
		}
	}
}
