package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

// pairsOf returns the pairs of a player that scores so much, where the side that
// the opening favours gets bias more.
func pairsOf(score, draws, bias float64) (d distribution) {
	game := func(score float64) [3]float64 {
		score = min(max(score, 0), 1)
		drawn := min(draws, 2*score, 2-2*score)
		return [3]float64{1 - score - drawn/2, drawn, score - drawn/2}
	}
	for i, p := range game(score + bias) {
		for j, q := range game(score - bias) {
			d[i+j] += p * q
		}
	}
	return d
}

// worst keeps the highest figure of a simulation, and where it arose.
type worst struct {
	figure float64
	cell   string
}

func (w *worst) note(figure float64, format string, args ...any) {
	if figure > w.figure {
		*w = worst{figure, fmt.Sprintf(format, args...)}
	}
}

func (w *worst) wantAtMost(t *testing.T, limit float64, what string) {
	t.Helper()
	if t.Logf("%s: at worst %.2f%% (%s)", what, 100*w.figure, w.cell); w.figure > limit {
		t.Errorf("%s: want at most %.1f%%", what, 100*limit)
	}
}

// simulate returns how often each result came up.
func simulate(truth distribution, pairs, matches int, random *rand.Rand) map[Pentanomial]float64 {
	shares := map[Pentanomial]float64{}
	for range matches {
		var p Pentanomial
		for range pairs {
			p[truth.draw(random)]++
		}
		shares[p] += 1 / float64(matches)
	}
	return shares
}

func fishtestMargin(p Pentanomial) float64 {
	t := Sample{Counts: p}.scoreTest()
	t.doubt = 0
	return (elo(t.end(1)) - elo(t.end(0))) / 2
}

func TestEqualPlayersAreSeldomToldApart(t *testing.T) {
	sizes, drawRates, biases := []int{5, 10, 100}, []float64{0, 0.8, 0.95}, []float64{0}
	if testenv.Exhaustive() {
		sizes, drawRates = []int{5, 6, 8, 10, 15, 20, 30, 50, 100, 200, 500},
			[]float64{0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95}
		biases = []float64{0, 0.2}
	}
	random := rand.New(rand.NewPCG(9, 9))
	var named, missed, wider worst
	for _, pairs := range sizes {
		for _, draws := range drawRates {
			for _, bias := range biases {
				var leaders, misses, width, fishtest float64
				for p, share := range simulate(pairsOf(0.5, draws, bias), pairs, 10_000, random) {
					s := Sample{Counts: p}.Summary()
					if (s.Elo.Sign() != 0) != (math.Abs(s.LOS-0.5) > 0.475) {
						t.Errorf("%v: the interval and the LOS disagree: %+v", p, s)
					}
					leaders += share * math.Abs(float64(s.Elo.Sign()))
					if math.Abs(s.Elo.Value) > s.Elo.Margin() || s.NElo.Sign() != 0 {
						misses += share
					}
					width, fishtest = width+share*s.Elo.Margin(), fishtest+share*fishtestMargin(p)
				}
				const cell = "%d pairs, draws %g, bias %g"
				named.note(leaders, cell, pairs, draws, bias)
				missed.note(misses, cell, pairs, draws, bias)
				if pairs >= 100 && draws <= 0.8 {
					wider.note(width/fishtest-1, cell, pairs, draws, bias)
				}
			}
		}
	}
	named.wantAtMost(t, 0.06, "a stronger side is named")
	missed.wantAtMost(t, 0.07, "elo ± elo95 or nElo's interval misses the truth")
	wider.wantAtMost(t, 0.15, "the mean interval is wider than fishtest's")
}

func TestIntervalsCoverARealLead(t *testing.T) {
	sizes, matches := []int{5, 20}, 2000
	if testenv.Exhaustive() {
		sizes, matches = []int{5, 10, 20, 50, 100, 200, 500}, 10_000
	}
	random := rand.New(rand.NewPCG(1, 8))
	var missed, missedNormalised worst
	for _, pairs := range sizes {
		for _, score := range []float64{0.52, 0.6, 0.75, 0.9, 0.97} {
			for _, draws := range []float64{0, 0.4, 0.9} {
				truth := pairsOf(score, draws, 0)
				standardised, _, _ := truth.standardised()
				var misses [2]float64
				for p, share := range simulate(truth, pairs, matches, random) {
					s := Sample{Counts: p}.Summary()
					for i, c := range []struct {
						Estimate
						truth float64
					}{{s.Elo, elo(score)}, {s.NElo, min(neloPerT*standardised, maxElo-1)}} {
						if c.truth < min(c.Low, maxElo-1) || c.truth > c.High {
							misses[i] += share
						}
					}
				}
				missed.note(misses[0], "%d pairs, score %g, draws %g", pairs, score, draws)
				missedNormalised.note(misses[1], "%d pairs, score %g, draws %g", pairs, score, draws)
			}
		}
	}
	missed.wantAtMost(t, 0.07, "Elo's interval misses the truth")
	missedNormalised.wantAtMost(t, 0.07, "nElo's interval misses the truth")
}

// runTest plays the openings in turn until the test ends as a match's would.
func runTest(t *testing.T, test SPRT, book []distribution, repeats bool, random *rand.Rand) (Verdict, int) {
	var c Clusters
	for pair := 0; ; pair++ {
		opening := uint64(NoOpening)
		if repeats {
			opening = uint64(1 + pair%len(book))
		}
		c.Add(opening, book[pair%len(book)].draw(random))
		llr, err := test.LLR(c.Sample())
		if err != nil {
			t.Fatal(err)
		}
		if verdict := test.Verdict(llr); verdict != Continue || c.Exhausted() {
			return verdict, pair + 1
		}
	}
}

// The lead holds on average over all openings, but not in the few of the book.
func TestASmallLopsidedBookKeepsTheRisks(t *testing.T) {
	runs, sizes, spreads, leads := 100, []int{8}, []float64{0.08}, []float64{30}
	if testenv.Exhaustive() {
		runs, sizes, spreads, leads = 2000, []int{4, 8, 30}, []float64{0, 0.02, 0.04, 0.08, 0.16},
			[]float64{15, 40, 100}
	}
	random := rand.New(rand.NewPCG(1, 0))
	var wrong worst
	for _, openings := range sizes {
		for _, spread := range spreads {
			for _, lead := range leads {
				var mistakes, naiveMistakes, undecided, pairs int
				for run := range runs {
					book := make([]distribution, openings)
					for i := range book {
						book[i] = pairsOf(ExpectedScore(lead*float64(run%2))+spread*random.NormFloat64(), 0.4, 0)
					}
					test, mistake := SPRT{Elo1: lead, Model: Logistic}, []Verdict{AcceptH1, AcceptH0}[run%2]
					verdict, length := runTest(t, test, book, true, random)
					naive, _ := runTest(t, test, book, false, random)
					mistakes, naiveMistakes = mistakes+count(verdict == mistake), naiveMistakes+count(naive == mistake)
					undecided, pairs = undecided+count(verdict == Continue), pairs+length
				}
				cell := fmt.Sprintf("%d openings, spread %g, test 0,%g", openings, spread, lead)
				t.Logf("%s: of %d tests %d are wrong (%d as independent pairs) and %d undecided; mean length %d",
					cell, runs, mistakes, naiveMistakes, undecided, pairs/runs)
				wrong.note(float64(mistakes)/float64(runs), "%s", cell)
			}
		}
	}
	wrong.wantAtMost(t, riskWithin(runs), "wrong verdicts")
}

// Wide hypotheses end a test after a handful of pairs.
func TestShortTestsKeepTheRisks(t *testing.T) {
	runs := 500
	if testenv.Exhaustive() {
		runs = 10_000
	}
	random := rand.New(rand.NewPCG(2, 0))
	var wrong worst
	for _, test := range []SPRT{{Elo1: 100}, {Elo1: 230}, {Elo0: -200, Elo1: 200}, {Elo1: 100, Model: Logistic},
		{Elo1: 400, Model: Logistic}} {
		for _, draws := range []float64{0, 0.6, 0.95} {
			for i, mistake := range []Verdict{AcceptH1, AcceptH0} {
				lead := []float64{test.Elo0, test.Elo1}[i]
				truth := pairsOf(ExpectedScore(lead), draws, 0)
				for low, high := 0.0, 1.0; test.Model != Logistic && high-low > 1e-9; {
					truth = pairsOf((low+high)/2, draws, 0)
					if standardised, _, _ := truth.standardised(); neloPerT*standardised < lead {
						low = (low + high) / 2
					} else {
						high = (low + high) / 2
					}
				}
				mistakes := 0
				for range runs {
					verdict, _ := runTest(t, test, []distribution{truth}, false, random)
					mistakes += count(verdict == mistake)
				}
				wrong.note(float64(mistakes)/float64(runs), "%+v, draws %g, %s", test, draws, mistake)
			}
		}
	}
	wrong.wantAtMost(t, riskWithin(runs), "wrong verdicts")
}

// riskWithin is the default risk, and three standard errors of a simulation of it.
func riskWithin(runs int) float64 { return 0.05 + 3*math.Sqrt(0.05*0.95/float64(runs)) }

func TestSingleGamesAreJudgedSoundly(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 4))
	var missed worst
	for _, games := range []int{6, 16, 50, 150} {
		for _, truth := range []distribution{{0.5, 0, 0, 0, 0.5}, {0.1, 0, 0.05, 0, 0.85}} {
			var misses float64
			for p, share := range simulate(truth, games, 10_000, random) {
				lead := Sample{Counts: p, Singles: true}.Summary().Elo
				misses += share * float64(count(elo(truth.mean()) < lead.Low || elo(truth.mean()) > lead.High))
			}
			missed.note(misses, "%d games of %v", games, truth)
		}
	}
	missed.wantAtMost(t, 0.06, "the interval misses the truth")

	// Two independent games make a pair, so the two counts must give much the same.
	singles, pairs := Sample{Counts: Pentanomial{0: 8000, 4: 12000}, Singles: true},
		Sample{Counts: Pentanomial{1600, 0, 4800, 0, 3600}}
	a, _ := SPRT{Elo1: 5}.LLR(singles)
	b, _ := SPRT{Elo1: 5}.LLR(pairs)
	if x, y := singles.Summary().NElo, pairs.Summary().NElo; !near(a, b, 0.03) || !near(x.Value, y.Value, 1e-4) ||
		!near(x.Low, y.Low, 1e-3) {
		t.Errorf("games give %v and LLR %g, their pairs %v and %g", x, a, y, b)
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
