package stats

import "math"

const (
	// A sample's spread is known once settledPairs of its pairs differ from the
	// commonest kind. The allowance for not knowing it fades from half as many.
	settledPairs = 100
	// maxElo ends the scales, which have no end for a sweep.
	maxElo = 1200
)

// Sample is the evidence of a match.
type Sample struct {
	Counts Pentanomial
	// Effective is the number of independent pairs that the counts are worth where
	// openings repeat. Zero means all of them.
	Effective float64
	// Singles means that the counts are of games, at the indices 0, 2 and 4.
	Singles bool
}

func (s Sample) shares() (shares distribution, pairs float64) {
	if shares, pairs = s.Counts.shares(); s.Effective > 0 {
		pairs = s.Effective
	}
	return shares, pairs
}

func (s Sample) neloPerT() float64 {
	if s.Singles {
		return neloPerT * math.Sqrt2
	}
	return neloPerT
}

// Estimate is a figure in Elo, and the ends of its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Margin is half the width of the interval, or the distance to its end on the side
// of zero if that is more. So Value ± Margin never claims a lead that it does not.
func (e Estimate) Margin() float64 {
	inward := e.Value - e.Low
	if e.Value < 0 {
		inward = e.High - e.Value
	}
	return max(inward, (e.High-e.Low)/2)
}

// Sign is 1 if the interval lies above zero, -1 if it lies below, and otherwise 0.
func (e Estimate) Sign() int {
	switch {
	case e.Low > 0:
		return 1
	case e.High < 0:
		return -1
	}
	return 0
}

// Summary estimates a player's advantage. Every number is finite. The intervals
// are those of a match of fixed length.
type Summary struct {
	// Score is the mean score per game, from 0 to 1.
	Score float64
	// Elo is the logistic Elo difference, and NElo the normalised one.
	Elo, NElo Estimate
	// LOS is the likelihood of superiority. It is beyond 0.025 or 0.975 exactly if
	// Elo's interval leaves out zero.
	LOS float64
}

// Summary estimates the advantage that the sample shows.
func (s Sample) Summary() Summary {
	test := s.scoreTest()
	low, high := test.end(0), test.end(1)
	t := test.standardised(low, high, maxElo/s.neloPerT())
	return Summary{
		Score: test.mean,
		Elo:   Estimate{elo(test.mean), elo(low), elo(high)},
		NElo:  Estimate{s.neloPerT() * t.Value, s.neloPerT() * t.Low, s.neloPerT() * t.High},
		LOS:   math.Erfc(-test.z(0.5)/math.Sqrt2) / 2,
	}
}

// scoreTest judges a mean score by the spread that pairs would have if it were
// the true one, as Wilson's interval does for a proportion. The observed spread
// misleads where nearly all pairs are alike, but in a large sample it takes over,
// which gives fishtest's figures.
type scoreTest struct {
	observed              distribution
	pairs, mean, variance float64
	// doubt falls from 1 to 0 as the observed spread becomes known.
	doubt float64
	// step is the least difference between two means.
	step float64
}

func (s Sample) scoreTest() (t scoreTest) {
	t.observed, t.pairs = s.shares()
	t.mean = t.observed.mean()
	t.variance = t.observed.moment(t.mean, 2)
	t.doubt, t.step = t.observed.doubt(t.pairs), pairScore(1)/t.pairs
	if s.Singles {
		t.step *= 2
	}
	return t
}

func (d distribution) doubt(pairs float64) float64 {
	unusual := pairs * (1 - max(d[0], d[1], d[2], d[3], d[4]))
	return min(max(2-2*unusual/settledPairs, 0), 1)
}

// fit returns the most likely distribution with that mean.
func (t scoreTest) fit(mean float64) distribution {
	likeliest, _ := fitMean(t.observed, min(max(mean, 1e-12), 1-1e-12)) // Every mean in that range has one.
	return likeliest
}

// z returns by how many standard errors the observed mean lies above another.
// While in doubt, it allows for the steps in which scores come and for the pair
// that the mean has used up.
func (t scoreTest) z(mean float64) float64 {
	variance := t.variance + t.doubt*(t.fit(mean).moment(mean, 2)-t.variance)
	gap := max(math.Abs(t.mean-mean)-t.doubt*t.step/2, 0)
	return math.Copysign(gap*math.Sqrt(max(t.pairs-t.doubt, 0)/variance), t.mean-mean)
}

// end returns the end of the mean's interval on the side of outer, 0 or 1.
func (t scoreTest) end(outer float64) float64 {
	if t.doubt == 0 {
		return t.mean + math.Copysign(z95*math.Sqrt(t.variance/t.pairs), outer-0.5)
	}
	inner := t.mean
	for range 32 {
		if middle := (inner + outer) / 2; math.Abs(t.z(middle)) > z95 {
			outer = middle
		} else {
			inner = middle
		}
	}
	return outer
}

// standardised estimates (mean − ½) / deviation, given the mean's interval. While
// in doubt, its ends are those of the distributions that fit the ends of that,
// within the limit.
func (t scoreTest) standardised(low, high, limit float64) Estimate {
	value, withMean, apart := t.observed.standardised()
	margin := z95 * math.Sqrt((withMean+apart)/t.pairs)
	if t.doubt == 0 {
		return Estimate{value, value - margin, value + margin}
	}
	lower, _, lowerApart := t.fit(low).standardised()
	upper, _, upperApart := t.fit(high).standardised()
	below := math.Hypot(value-min(lower, upper), z95*math.Sqrt(lowerApart/t.pairs))
	above := math.Hypot(max(lower, upper)-value, z95*math.Sqrt(upperApart/t.pairs))
	blend := func(doubted, settled float64) float64 {
		return min(max(t.doubt*doubted+(1-t.doubt)*settled, -limit), limit)
	}
	return Estimate{blend(value, value), blend(value-below, value-margin), blend(value+above, value+margin)}
}

// standardised returns t = (mean − ½) / deviation, and its variance in a sample of
// one by the delta method: the part that goes with the mean, and the rest.
func (d distribution) standardised() (t, withMean, apart float64) {
	mean := d.mean()
	variance := d.moment(mean, 2)
	deviation := math.Sqrt(variance)
	t = (mean - 0.5) / deviation
	skewness, kurtosis := d.moment(mean, 3)/(variance*deviation), d.moment(mean, 4)/(variance*variance)
	return t, (1 - t*skewness/2) * (1 - t*skewness/2), t * t * max(0, kurtosis-1-skewness*skewness) / 4
}
