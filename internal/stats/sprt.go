package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Model is the scale on which an SPRT's hypotheses are read.
type Model string

// The models.
const (
	Normalized Model = "normalized"
	Logistic   Model = "logistic"
)

// Verdict is what an SPRT says so far.
type Verdict string

// The verdicts.
const (
	AcceptH0 Verdict = "H0"
	AcceptH1 Verdict = "H1"
	Continue Verdict = "continue"
)

const (
	defaultErrorRate = 0.05
	// The normalised model's fit has no first step beyond about 231.6.
	maxNormalizedElo = 230
	maxLogisticElo   = 1200
)

// SPRT is a sequential probability ratio test on pairs, in its generalised
// form: each hypothesis stands for the most likely distribution that meets it.
type SPRT struct {
	// Elo0 is the null hypothesis and Elo1 the alternative.
	Elo0, Elo1 float64
	// Alpha is the risk of accepting H1 when H0 holds, and Beta the converse.
	// Zero means 0.05.
	Alpha, Beta float64
	// Model is Normalized if empty.
	Model Model
}

// ParseHypotheses reads "E0,E1", with or without brackets.
func ParseHypotheses(text string) (elo0, elo1 float64, err error) {
	first, second, _ := strings.Cut(strings.Trim(text, "[] \t"), ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if sum := elo0 + elo1; err0 != nil || err1 != nil || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, 0, fmt.Errorf("%q is not two Elo values such as 0,5", text)
	}
	return elo0, elo1, nil
}

// Validate reports why the test cannot be run, if it cannot. Equal hypotheses
// are valid, although their ratio is always zero and so never gives a verdict.
func (t SPRT) Validate() error {
	model, limit := cmp.Or(t.Model, Normalized), float64(maxNormalizedElo)
	switch model {
	case Normalized:
	case Logistic:
		limit = maxLogisticElo
	default:
		return fmt.Errorf("unknown SPRT model %q: use %s or %s", t.Model, Normalized, Logistic)
	}
	// The conditions are written so that NaN fails them.
	for _, hypothesis := range []float64{t.Elo0, t.Elo1} {
		if inRange := math.Abs(hypothesis) <= limit; !inRange {
			return fmt.Errorf("the SPRT hypothesis %g is outside the %s model's range of -%g to %g Elo", hypothesis,
				model, limit, limit)
		}
	}
	if t.Elo0 > t.Elo1 {
		return fmt.Errorf("the SPRT hypotheses %g,%g are in the wrong order: give the lower first", t.Elo0, t.Elo1)
	}
	alpha, beta := t.errorRates()
	if inRange := min(alpha, beta) >= 1e-12 && alpha+beta < 1; !inRange {
		return fmt.Errorf("the SPRT error rates alpha=%g and beta=%g must be at least 1e-12 and sum to less than 1",
			alpha, beta)
	}
	return nil
}

func (t SPRT) errorRates() (alpha, beta float64) {
	return cmp.Or(t.Alpha, defaultErrorRate), cmp.Or(t.Beta, defaultErrorRate)
}

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (t SPRT) Bounds() (lower, upper float64) {
	alpha, beta := t.errorRates()
	return math.Log(beta / (1 - alpha)), math.Log((1 - beta) / alpha)
}

// Verdict compares a log-likelihood ratio with the bounds.
func (t SPRT) Verdict(llr float64) Verdict {
	switch lower, upper := t.Bounds(); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	}
	return Continue
}

// LLR returns the log-likelihood ratio of H1 to H0, which is finite unless
// there is an error. It takes a few microseconds.
func (t SPRT) LLR(s Sample) (float64, error) {
	if err := t.Validate(); err != nil {
		return 0, err
	}
	fit, perUnit := fitNormalized, neloPerT/s.neloPerT()
	if t.Model == Logistic {
		fit, perUnit = fitLogistic, 1
	}
	observed, pairs := s.shares()
	q0, err0 := fit(observed, t.Elo0*perUnit)
	q1, err1 := fit(observed, t.Elo1*perUnit)
	if err := cmp.Or(err0, err1); err != nil {
		return 0, fmt.Errorf("SPRT %g,%g on the pairs %v: %w", t.Elo0, t.Elo1, s.Counts, err)
	}
	var perPair float64
	for kind, share := range observed {
		perPair += share * math.Log(q1[kind]/q0[kind])
	}
	return pairs * perPair, nil
}

// fitLogistic returns the most likely distribution with the mean score of elo.
func fitLogistic(observed distribution, elo float64) (distribution, error) {
	return fitMean(observed, ExpectedScore(elo))
}

// fitMean returns the most likely distribution with a mean between 0 and 1.
func fitMean(observed distribution, score float64) (distribution, error) {
	var excess [5]float64
	for kind := range excess {
		excess[kind] = pairScore(kind) - score
	}
	return fitZeroMean(observed, excess)
}

// fitNormalized returns the most likely distribution with that normalised Elo.
// The constraint is not linear, so it is linearised around the last fit. The
// start, the ten rounds and the tolerance are fishtest's, so the ratios agree.
func fitNormalized(observed distribution, nelo float64) (distribution, error) {
	t := nelo / neloPerT
	q := distribution{0.2, 0.2, 0.2, 0.2, 0.2}
	for range 10 {
		mean := q.mean()
		deviation := math.Sqrt(q.moment(mean, 2))
		var excess [5]float64
		for kind := range excess {
			z := (pairScore(kind) - mean) / deviation
			excess[kind] = pairScore(kind) - 0.5 - t*deviation*(1+z*z)/2
		}
		next, err := fitZeroMean(observed, excess)
		if err != nil {
			return q, err
		}
		var change float64
		for kind := range q {
			change = max(change, math.Abs(next[kind]-q[kind]))
		}
		if q = next; change < 1e-9 {
			break
		}
	}
	return q, nil
}

// fitZeroMean returns the most likely distribution under which d has mean zero:
// qᵢ = pᵢ / (1 + λ dᵢ), with λ the root of Σ qᵢ dᵢ.
//
// In a one-sided sample the root lies so near a pole that λ cannot express it.
// So the unknown is u, the smallest of the denominators, which makes them
// 1 − rᵢ + u rᵢ with rᵢ = dᵢ / d[pole]. Then u Σ qᵢ rᵢ is concave in u, and
// Newton's method descends from u = 1 to the root without passing it.
func fitZeroMean(p distribution, d [5]float64) (distribution, error) {
	least, most := slices.Min(d[:]), slices.Max(d[:])
	if mixed := least < 0 && most > 0; !mixed {
		return p, errors.New("no distribution meets the hypothesis; use smaller hypotheses or the logistic model")
	}
	var mean float64
	for i := range d {
		mean += p[i] * d[i]
	}
	pole := slices.Index(d[:], most)
	if mean > 0 {
		pole = slices.Index(d[:], least)
	}
	var r [5]float64
	for i := range d {
		r[i] = d[i] / d[pole]
	}
	u := 1.0
	for range 100 {
		var value, slope float64
		for i := range r {
			inverse := 1 / (1 - r[i] + u*r[i])
			value += p[i] * r[i] * u * inverse
			slope += p[i] * r[i] * (1 - r[i]) * inverse * inverse
		}
		step := value / slope
		// No probability exceeds 1, which bounds u against rounding.
		if u = max(u-step, p[pole]); math.Abs(step) <= 1e-10*u {
			break
		}
	}
	for i := range p {
		p[i] /= 1 - r[i] + u*r[i]
	}
	return p, nil
}
