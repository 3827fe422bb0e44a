package stats

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

// counted is a pairing of independent pairs.
type counted struct {
	First, Second int
	Pairs         Pentanomial
}

func pairingsOf(all ...counted) (pairings []Pairing) {
	for _, c := range all {
		pairs := float64(c.Pairs.Pairs())
		pairings = append(pairings, Pairing{c.First, c.Second, &Clusters{Counts: c.Pairs, count: pairs, pairs2: pairs}})
	}
	return pairings
}

func rate(t *testing.T, players int, pairings ...counted) []Estimate {
	t.Helper()
	ratings, err := Ratings(t.Context(), players, pairingsOf(pairings...))
	if err != nil {
		t.Fatalf("%v: %v", pairings, err)
	}
	var sum float64
	for _, r := range ratings {
		if sum += r.Value; !finite(r.Value, r.Margin()) || r.Margin() <= 0 {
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
	ratings, want := rate(t, 2, counted{0, 1, p}), summaryOf(p).Elo
	if !near(2*ratings[0].Value, want.Value, 1e-6) || !near(2*ratings[0].Margin(), want.Margin(), 1e-3) {
		t.Errorf("ratings %v, want half of %+v", ratings, want)
	}
}

func TestRatingsReproduceConsistentOdds(t *testing.T) {
	// Odds of 3 to 1 between neighbours, and so 9 to 1 between the ends.
	ratings := rate(t, 3,
		counted{0, 1, Pentanomial{0, 0, 5, 0, 5}}, counted{2, 1, Pentanomial{0, 10, 0, 0, 0}},
		counted{0, 2, Pentanomial{0, 0, 2, 0, 8}})
	if step := 400 * math.Log10(3); !near(ratings[0].Value, step, 1e-6) || !near(ratings[2].Value, -step, 1e-6) {
		t.Errorf("ratings %v, want steps of %g", ratings, step)
	}
}

func TestSweepsGiveFiniteOrderedRatings(t *testing.T) {
	sweep := Pentanomial{4: 10}
	ratings := rate(t, 4, counted{0, 1, sweep}, counted{0, 2, sweep}, counted{1, 2, sweep},
		counted{0, 3, Pentanomial{}})
	if ratings[0].Value < 400 || ratings[2].Value > -400 || ratings[0].Margin() < 100 {
		t.Errorf("ratings %v", ratings)
	}
	if ratings[3].Value != 0 || ratings[3].Margin() < 1000 {
		t.Errorf("a player without games is rated %v", ratings[3])
	}
	if all, nearly := rate(t, 2, counted{0, 1, sweep}),
		rate(t, 2, counted{0, 1, Pentanomial{3: 1, 4: 9}}); all[0].Value <= nearly[0].Value {
		t.Errorf("a sweep rates %v, and one draw more %v", all, nearly)
	}
}

func TestAnyTournamentCanBeRated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		players := 2 + random.IntN(7)
		pairings := make([]counted, random.IntN(2*players))
		for i := range pairings {
			first := random.IntN(players)
			pairings[i] = counted{First: first, Second: (first + 1 + random.IntN(players-1)) % players}
			for range random.IntN(3) {
				pairings[i].Pairs[min(4, random.IntN(8))] += []int{1, 30, 100_000}[random.IntN(3)]
			}
		}
		rate(t, players, pairings...)
	}
}

func TestRatingIntervalsCoverTheTruth(t *testing.T) {
	tournaments, sizes := 300, []int{5, 200}
	if testenv.Exhaustive() {
		tournaments, sizes = 2500, []int{2, 5, 10, 20, 50, 200}
	}
	truth := []float64{-18, -2, 4, 16}
	random := rand.New(rand.NewPCG(3, 4))
	var missed worst
	for _, pairs := range sizes {
		for _, c := range []struct{ draws, spread float64 }{{0, 0}, {0.5, 0}, {0.9, 0}, {0.4, 0.08}} {
			misses := 0
			for range tournaments {
				// With a spread there are eight openings, each of which suits some players.
				var suits [4][8]float64
				for i := range 4 * 8 {
					suits[i/8][i%8] = c.spread * random.NormFloat64()
				}
				var pairings []Pairing
				for i := range truth {
					for j := range i {
						pairing := Pairing{i, j, new(Clusters)}
						for pair := range pairs {
							score := ExpectedScore(truth[i]-truth[j]) + suits[i][pair%8] - suits[j][pair%8]
							pairing.Pairs.Add(uint64((1+pair%8)*count(c.spread > 0)),
								pairsOf(score, c.draws, 0).draw(random))
						}
						pairings = append(pairings, pairing)
					}
				}
				ratings, err := Ratings(t.Context(), len(truth), pairings)
				if err != nil {
					t.Fatal(err)
				}
				for i, r := range ratings {
					misses += count(truth[i] < r.Low || truth[i] > r.High)
				}
			}
			share := float64(misses) / float64(tournaments*len(truth))
			if missed.note(share, "%d pairs, %+v", pairs, c); pairs == 200 && c.draws <= 0.5 && share < 0.025 {
				t.Errorf("%+v: only %.1f%% of the intervals miss, so they are too wide", c, 100*share)
			}
		}
	}
	missed.wantAtMost(t, 0.07, "a rating's interval misses the truth")
}

func TestALargeFieldIsRatedUnlessInterrupted(t *testing.T) {
	// In a ladder each player scores 3 to 1 against the next.
	ladder := make([]counted, 1500)
	for i := range ladder {
		ladder[i] = counted{i, i + 1, Pentanomial{2: 1, 4: 1}}
	}
	if top, want := rate(t, len(ladder)+1, ladder...)[0], 750*400*math.Log10(3); !near(top.Value, want, 1e-6) {
		t.Errorf("the best player is rated %v, want %g", top, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Ratings(ctx, len(ladder)+1, pairingsOf(ladder...)); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v after an interrupt", err)
	}
}

func TestImpossiblePairingsAreRefused(t *testing.T) {
	for _, p := range []counted{{First: 1, Second: 1}, {Second: 2}, {First: -1}} {
		if _, err := Ratings(t.Context(), 2, pairingsOf(p)); err == nil {
			t.Errorf("%v was accepted", p)
		}
	}
}
