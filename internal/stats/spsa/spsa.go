// Package spsa is simultaneous perturbation stochastic approximation on game
// results. It plays no games: it proposes two sets of values for each pair, and
// moves towards the set that won.
//
// Pair k of K plays the values θ + cΔ against θ − cΔ, where Δ is a random vector of ±1. Then θ
// moves by g × (wins − losses) × Δ. With n parameters and s = 1.1 K / (0.1 K + k), [Auto] has:
//
//	c = min(span × min(0.2, 0.8 K^−0.25), 2 c_end) × s^0.2, and at least ½ for a whole number
//	g = span × K^−0.6 × max(0.1 (n + 2)^−0.2, 0.14 / √n) × s^0.3 × boost, and at most c / 16
//
// The span is the range, or 40 c_end if that is less, and the boost grows from 1 to 4 as a
// parameter leaves its start. A built-in parameter's step serves as its c_end, unless a range is
// given. The answer is the mean of θ over the last sixth of the run. [Fishtest] answers with the
// last θ, and has:
//
//	c = c_end × (K / k)^0.101
//	g = r_end × c_end² × s^0.602 / c
//
// Its defaults are a twentieth of the range for c_end, and 0.002 for r_end.
package spsa

import (
	"math"
	"math/rand/v2"
)

// Param is a number to tune.
type Param struct {
	Name            string
	Start, Min, Max float64
	// Real allows fractions.
	Real bool
	// CEnd and REnd are the last perturbation and learning rate of fishtest's
	// schedule, or zero if the user gave none.
	CEnd, REnd float64
}

// Optimizer holds the current estimate. Results may be learned some pairs after
// they were proposed, but in order.
type Optimizer struct {
	params   []Param
	schedule Schedule
	seed     uint64
	theta    []float64
}

// New returns an optimizer at the parameters' starting values.
func New(params []Param, schedule Schedule, seed uint64) *Optimizer {
	o := &Optimizer{params: params, schedule: schedule, seed: seed, theta: make([]float64, len(params))}
	for i, p := range params {
		o.theta[i] = p.Start
	}
	return o
}

// Theta returns the current estimate, unrounded. The slice is the optimizer's
// own, and Learn changes it.
func (o *Optimizer) Theta() []float64 { return o.theta }

// Propose returns the two sides of a pair, numbered from 0 within the budget.
func (o *Optimizer) Propose(pair, budget int) (plus, minus []float64) {
	plus, minus = make([]float64, len(o.params)), make([]float64, len(o.params))
	random, stage := o.random(pair), o.schedule.at(pair, budget, len(o.params))
	for i, p := range o.params {
		sign, dither := draw(random)
		shift := sign * stage.perturbation(p)
		plus[i], minus[i] = o.theta[i]+shift, o.theta[i]-shift
		if !p.Real {
			// Unbiased rounding. Sharing the dither keeps the sides apart.
			plus[i], minus[i] = math.Floor(plus[i]+dither), math.Floor(minus[i]+dither)
		}
		plus[i], minus[i] = p.clip(plus[i]), p.clip(minus[i])
	}
	return plus, minus
}

// Learn takes in a pair's result: the plus side's wins less its losses. The
// budget is the one that the pair was proposed under.
func (o *Optimizer) Learn(pair, budget, result int) {
	if result == 0 {
		return
	}
	random, stage := o.random(pair), o.schedule.at(pair, budget, len(o.params))
	for i, p := range o.params {
		sign, _ := draw(random)
		o.theta[i] = p.clip(o.theta[i] + sign*float64(result)*stage.gain(p, o.theta[i]))
	}
}

// random returns the pair's own stream, so that no order of play changes it.
func (o *Optimizer) random(pair int) *rand.PCG {
	// The multiplier spreads neighbouring pairs over the generator's states.
	return rand.NewPCG(o.seed^0x73707361, uint64(pair+1)*0x9e3779b97f4a7c15)
}

// draw returns ±1 and an independent number in [0, 1).
func draw(random *rand.PCG) (sign, dither float64) {
	bits := random.Uint64()
	return float64(bits&1)*2 - 1, float64(bits>>11) / (1 << 53)
}

func (p Param) clip(value float64) float64 { return min(max(value, p.Min), p.Max) }

// Outcome is the result of a pair, and the budget that it was proposed under.
type Outcome struct{ Budget, Result int }

// Estimate returns the tuned values after the outcomes of pairs 0, 1 and so on.
// It calls visit, unless nil, with the unrounded values before the first pair
// and after each.
func Estimate(params []Param, schedule Schedule, seed uint64, outcomes []Outcome,
	visit func(pairs int, theta []float64)) []float64 {
	o := New(params, schedule, seed)
	tail := schedule.averaged(len(outcomes))
	values := make([]float64, len(params))
	for pairs := range len(outcomes) + 1 {
		if pairs > 0 {
			o.Learn(pairs-1, outcomes[pairs-1].Budget, outcomes[pairs-1].Result)
		}
		if visit != nil {
			visit(pairs, o.theta)
		}
		if pairs > len(outcomes)-tail {
			for i, value := range o.theta {
				values[i] += value
			}
		}
	}
	for i, p := range params {
		mean := values[i] / float64(tail)
		if values[i] = math.Round(mean); p.Real {
			// Four digits of the range are more than games can resolve.
			scale := math.Pow(10, max(0, 4-math.Floor(math.Log10(p.span()))))
			values[i] = math.Round(mean*scale) / scale
		}
		// Adding zero turns −0, which would print with its sign, into 0.
		values[i] = p.clip(values[i]) + 0
	}
	return values
}
