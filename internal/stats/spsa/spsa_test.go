package spsa

import (
	"math"
	"slices"
	"testing"
)

func TestFishtestScheduleFollowsItsFormulas(t *testing.T) {
	const pair, budget = 99, 10_000
	params := []Param{{Name: "a", Start: 500, Max: 1000, Real: true, CEnd: 20, REnd: 0.004}}
	c := 20 * math.Pow(budget/100.0, 0.101)
	a := 0.004 * 20 * 20 * math.Pow((1000.0+budget)/(1000+100), 0.602)

	o := New(params, Fishtest, 1)
	plus, minus := o.Propose(pair, budget)
	sign := math.Copysign(1, plus[0]-500)
	if math.Abs(plus[0]-500-sign*c) > 1e-9 || math.Abs(minus[0]-500+sign*c) > 1e-9 {
		t.Errorf("proposed %v and %v, want 500 ± %g", plus, minus, c)
	}
	o.Learn(pair, budget, -2)
	if want := 500 - 2*sign*a/c; math.Abs(o.Theta()[0]-want) > 1e-9 {
		t.Errorf("stepped to %v, want %g", o.Theta(), want)
	}
}

func TestProposalsAreWholeDistinctAndUnbiased(t *testing.T) {
	const budget = 20_000
	params := []Param{{Name: "narrow", Start: 2, Max: 5}, {Name: "edge", Min: -300},
		{Name: "wide", Start: 50, Max: 100}}
	o := New(params, Auto, 7)
	o.theta[0] = 2.3
	var sum, agree float64
	for pair := range budget {
		plus, minus := o.Propose(pair, budget)
		for i, p := range params {
			if plus[i] == minus[i] || plus[i] != math.Round(plus[i]) || min(plus[i], minus[i]) < p.Min ||
				max(plus[i], minus[i]) > p.Max {
				t.Fatalf("pair %d: %s is %g against %g", pair, p.Name, plus[i], minus[i])
			}
		}
		sum += plus[0] + minus[0]
		agree += math.Copysign(1, (plus[0]-minus[0])*(plus[2]-minus[2]))
	}
	if mean := sum / (2 * budget); math.Abs(mean-2.3) > 0.02 {
		t.Errorf("the proposals average %g, want 2.3", mean)
	}
	if math.Abs(agree) > 4*math.Sqrt(budget) {
		t.Errorf("two parameters' directions agree %g times more than they differ", agree)
	}
}

func TestEstimateWithoutEvidenceIsTheStart(t *testing.T) {
	params := []Param{{Name: "a", Start: -7, Min: -20, Max: 9}, {Name: "b", Start: 0.25, Max: 1, Real: true}}
	for _, outcomes := range [][]Outcome{nil, slices.Repeat([]Outcome{{Budget: 50}}, 50)} {
		if got := Estimate(params, Auto, 1, outcomes, nil); !slices.Equal(got, []float64{-7, 0.25}) {
			t.Errorf("after %d even pairs: %v", len(outcomes), got)
		}
	}
}

func TestCEndNarrowsAnOversizedRange(t *testing.T) {
	plus, minus := New([]Param{{Name: "a", Start: 5000, Max: 10_000, CEnd: 5}}, Auto, 1).Propose(0, 2000)
	if gap := math.Abs(plus[0] - minus[0]); gap < 10 || gap > 100 {
		t.Errorf("the sides are %g apart", gap)
	}
}
