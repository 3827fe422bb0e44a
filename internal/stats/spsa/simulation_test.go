package spsa

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// curve is the Elo that one parameter loses over a range from 0 to 1.
type curve struct {
	start float64
	loss  func(x float64) float64
	// step is the scale that the parameter declares, or 0.
	step float64
}

// bowl is quadratic near its optimum and straight further out.
func bowl(start, optimum, left, right float64) curve {
	return curve{start: start, loss: func(x float64) float64 {
		steepness := right
		if x < optimum {
			steepness = left
		}
		return 0.4 * steepness * (math.Hypot(0.2, x-optimum) - 0.2)
	}}
}

// margin is shaped like a pruning margin: a cliff below, a gentle slope above.
func margin(start, slope float64) curve {
	raw := func(x float64) float64 { return 200*math.Exp(-x/0.05) + slope*x }
	least := raw(0.05 * math.Log(200/0.05/slope))
	return curve{start: start, loss: func(x float64) float64 { return raw(x) - least }}
}

// ordinary returns a lopsided bowl, from nearly flat to steep, that starts so far
// from its optimum.
func ordinary(random *rand.Rand, offset float64) curve {
	optimum, steepness := 0.1+0.55*random.Float64(), 15*math.Pow(40, random.Float64())
	skew := math.Pow(2.5, 2*random.Float64()-1)
	return bowl(optimum+offset, optimum, steepness*skew, steepness/skew)
}

// simulate tunes the curves on games with a quarter of draws, with results as
// stale as the window allows, and returns the Elo lost before and after.
func simulate(curves []curve, schedule Schedule, budget int, random *rand.Rand) (before, after float64) {
	const width = 600
	params, start := make([]Param, len(curves)), make([]float64, len(curves))
	for i, c := range curves {
		start[i] = math.Round(c.start * width)
		params[i] = Param{Start: start[i], Max: width, CEnd: c.step * width}
	}
	loss := func(values []float64) (sum float64) {
		for i, c := range curves {
			sum += c.loss(values[i] / width)
		}
		return sum
	}
	seed := random.Uint64()
	o, outcomes := New(params, schedule, seed), make([]Outcome, budget)
	for pair := range outcomes {
		if due := pair - Window(budget); due >= 0 {
			o.Learn(due, budget, outcomes[due].Result)
		}
		plus, minus := o.Propose(pair, budget)
		score := stats.ExpectedScore(loss(minus) - loss(plus))
		draws := score * (1 - score)
		outcomes[pair].Budget = budget
		for range 2 {
			if u := random.Float64(); u < score-draws/2 {
				outcomes[pair].Result++
			} else if u > score+draws/2 {
				outcomes[pair].Result--
			}
		}
	}
	return loss(start), loss(Estimate(params, schedule, seed, outcomes, nil))
}

// scenario sets the first parameter, unless nil, and offsets the others.
type scenario struct {
	name   string
	first  *curve
	offset float64
}

func (s scenario) meanLoss(schedule Schedule, count, budget int) (before, after float64) {
	runs := max(2, 400_000/budget/(count+10))
	if testenv.Exhaustive() {
		runs = max(20, runs)
	}
	for run := range runs {
		random := rand.New(rand.NewPCG(uint64(run), uint64(count)))
		curves := make([]curve, count)
		for i := range curves {
			curves[i] = ordinary(random, s.offset)
		}
		if s.first != nil {
			curves[0] = *s.first
		}
		b, a := simulate(curves, schedule, budget, random)
		before, after = before+b/float64(runs), after+a/float64(runs)
	}
	return before, after
}

func eachSize(t *testing.T, check func(t *testing.T, count, budget int)) {
	for _, budget := range []int{500, 2000, 30_000} {
		for _, count := range []int{1, 6, 30} {
			t.Run(fmt.Sprintf("%d pairs, %d parameters", budget, count), func(t *testing.T) { check(t, count, budget) })
		}
	}
}

func TestAutoWinsBackMostOfALargeLoss(t *testing.T) {
	scenarios := []scenario{
		{name: "margin far too low", first: new(margin(0, 50))},
		{name: "margin far too high", first: new(margin(1, 150))},
		{name: "optimum at the far end", first: new(bowl(0, 0.85, 700, 700))},
		{name: "all are off", offset: 0.35},
	}
	eachSize(t, func(t *testing.T, count, budget int) {
		for _, s := range scenarios {
			share := map[int]float64{500: 0.55, 2000: 0.85, 30_000: 0.95}[budget]
			if s.first == nil {
				// Some of this loss lies in parameters that are too flat to hear.
				share = min(share, 0.7)
			}
			before, after := s.meanLoss(Auto, count, budget)
			if t.Logf("%s: %.0f Elo lost before, %.1f after", s.name, before, after); after > (1-share)*before {
				t.Errorf("%s: want %.0f%% won back", s.name, 100*share)
			}
		}
	})
}

func TestAutoCrossesAGentleSlopeWithOneParameter(t *testing.T) {
	before, after := scenario{first: new(margin(1, 55))}.meanLoss(Auto, 1, 1500)
	if t.Logf("%.0f Elo lost before, %.1f after", before, after); after > 0.4*before {
		t.Error("want 60% won back")
	}
}

func TestAutoKeepsAGoodStart(t *testing.T) {
	scenarios := []scenario{{name: "all at their best"}, {name: "beside a cliff", first: new(margin(0.21, 60))}}
	eachSize(t, func(t *testing.T, count, budget int) {
		allowed := map[int]float64{500: 15, 2000: 7, 30_000: 3}[budget]
		for _, s := range scenarios {
			before, after := s.meanLoss(Auto, count, budget)
			if t.Logf("%s: %.1f Elo lost before, %.1f after", s.name, before, after); after > allowed {
				t.Errorf("%s: want at most %g Elo lost", s.name, allowed)
			}
		}
	})
}

// In real games a pruning margin's best value lies a few steps from a cliff.
func TestAutoKeepsManyMarginsBesideTheirCliffs(t *testing.T) {
	const best, step = 0.2, 0.025
	cliff := curve{start: best, step: step, loss: func(x float64) float64 {
		above := (x - best) / (2 * step)
		return 3 * (math.Exp(-above) + above - 1)
	}}
	for _, size := range []struct{ count, budget, runs int }{{11, 1250, 10}, {4, 120, 400}} {
		mean, worst := 0.0, 0.0
		for run := range size.runs {
			_, after := simulate(slices.Repeat([]curve{cliff}, size.count), Auto, size.budget,
				rand.New(rand.NewPCG(uint64(run), 0)))
			mean, worst = mean+after/float64(size.runs), max(worst, after)
		}
		if t.Logf("%d pairs: %.1f Elo lost, and %.0f at worst", size.budget, mean, worst); mean > 10 || worst > 60 {
			t.Errorf("%d pairs: want at most 10 Elo lost, and 60 at worst", size.budget)
		}
	}
}

func TestAutoBeatsTheUsualSettingsOnAShortRun(t *testing.T) {
	s := scenario{offset: 0.35}
	before, auto := s.meanLoss(Auto, 6, 2000)
	_, usual := s.meanLoss(Fishtest, 6, 2000)
	if t.Logf("of %.0f Elo lost, auto leaves %.0f and fishtest %.0f", before, auto, usual); auto > usual/2 ||
		usual >= before {
		t.Error("want both to gain, and auto to leave under half as much")
	}
}
