package spsa

import (
	"cmp"
	"math"
)

// Schedule says how far to perturb and how far to step. Stored runs are replayed
// through it, so a change to a released one needs a new name.
type Schedule string

// The schedules.
const (
	// Auto follows from the ranges and the budget. Its constants were fitted on
	// simulated objectives like those of this package's tests.
	Auto Schedule = "auto"
	// Fishtest is the schedule of fishtest and OpenBench, with each
	// parameter's own CEnd and REnd.
	Fishtest Schedule = "fishtest"
)

const (
	// Auto multiplies a step by up to maxBoost, as the parameter's distance
	// from its start grows beyond boostDistance spans.
	maxBoost      = 4
	boostDistance = 0.03
	// cEndsPerSpan is twice the custom of twenty, so that CEnd narrows only a
	// range that is far wider than the parameter's scale.
	cEndsPerSpan = 40
	// mostCEnds caps Auto's last perturbation where a parameter's scale is known.
	// A wider one reaches the cliff beside a pruning margin's best value, and so
	// drives every margin to the cautious side.
	mostCEnds = 2
	// stepsPerShift is the fewest net wins that move a parameter by its perturbation.
	// With fewer, luck moves it further than the games can see that it went wrong.
	stepsPerShift = 16
)

// Window returns how many pairs may be in play at once: pair k is proposed when
// the results up to k − Window are in. It depends on the budget alone, so the
// number of cores cannot change the outcome. Longer runs take smaller steps, and
// so bear staler values.
func Window(budget int) int { return min(max(budget/64, 16), 4096) }

// stage is the schedule at one pair.
type stage struct {
	schedule Schedule
	// c and a are shares of the span under Auto, and under Fishtest multiples
	// of CEnd and of REnd × CEnd.
	c, a float64
	// mostC is Auto's cap on the perturbation, in multiples of CEnd.
	mostC float64
}

func (s Schedule) at(pair, budget, params int) stage {
	k, total, n := float64(pair+1), float64(budget), float64(params)
	// This falls from 11 to 1 over the run.
	early := 1.1 * total / (0.1*total + k)
	if s == Fishtest {
		c := math.Pow(total/k, 0.101)
		return stage{schedule: s, c: c, a: math.Pow(early, 0.602) / c}
	}
	return stage{
		schedule: s,
		mostC:    mostCEnds * math.Pow(early, 0.2),
		// Wide perturbations are heard through the noise of few games, and narrow
		// ones are less misled by a lopsided optimum.
		c: min(0.8*math.Pow(total, -0.25), 0.2) * math.Pow(early, 0.2),
		// Every parameter's random walk costs Elo, so many of them step less. A
		// few can afford the longer steps that a gentle slope needs.
		a: math.Pow(total, -0.6) * max(0.1*math.Pow(n+2, -0.2), 0.14/math.Sqrt(n)) * math.Pow(early, 0.3),
	}
}

// averaged returns how many of the last estimates make the answer.
func (s Schedule) averaged(pairs int) int {
	if s == Fishtest {
		return 1
	}
	return max(1, pairs/6)
}

func (s stage) perturbation(p Param) float64 {
	if s.schedule == Fishtest {
		return s.c * p.cEnd()
	}
	c := s.c * p.span()
	if p.CEnd > 0 {
		c = min(c, s.mostC*p.CEnd)
	}
	if p.Real {
		return c
	}
	// Any less, and the two sides could round to the same value.
	return max(c, 0.5)
}

// gain is how far one net win moves a parameter that stands at value.
func (s stage) gain(p Param, value float64) float64 {
	if s.schedule == Fishtest {
		return s.a * cmp.Or(p.REnd, 0.002) * p.cEnd()
	}
	// Noise alone seldom takes a parameter far, so distance is evidence of a bad
	// start. Steps that grow with it can cross the range and still keep a good start.
	boost := math.Hypot(1, (value-p.Start)/(boostDistance*p.span()))
	return min(s.a*p.span()*min(boost, maxBoost), s.perturbation(p)/stepsPerShift)
}

func (p Param) cEnd() float64 {
	if p.CEnd == 0 && !p.Real {
		return max((p.Max-p.Min)/20, 0.5)
	}
	return cmp.Or(p.CEnd, (p.Max-p.Min)/20)
}

// span is the width over which the parameter is expected to matter.
func (p Param) span() float64 {
	if p.CEnd > 0 {
		return min(p.Max-p.Min, cEndsPerSpan*p.CEnd)
	}
	return p.Max - p.Min
}
