package stats

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Pairing holds the pairs between two players, numbered from 0.
type Pairing struct {
	First, Second int
	// Pairs is from First's side.
	Pairs Pentanomial
}

// Rating is a player's Elo above the mean of the field, and half the width of
// its 95% interval.
type Rating struct {
	Elo, Elo95 float64
}

// Ratings returns each player's maximum-likelihood rating in the logistic
// (Bradley-Terry) model. The intervals come from the spread of the pairs, so
// draws and unbalanced openings narrow them as they do in a Summary.
//
// Where some players took every point from the rest, no finite maximum exists,
// and each of those pairings is given one drawn game more. Groups that have not
// met are each centred on zero, and a player without games gets 0 ± 1200.
func Ratings(players int, pairings []Pairing) ([]Rating, error) {
	var field field
	for _, p := range pairings {
		if p.First == p.Second || min(p.First, p.Second) < 0 || max(p.First, p.Second) >= players {
			return nil, fmt.Errorf("rate %d players: there is no pairing of %d and %d", players, p.First, p.Second)
		}
		if p.Pairs.Pairs() > 0 {
			field.meetings = append(field.meetings, newMeeting(p))
		}
	}
	if players <= 0 {
		return nil, nil
	}
	field.connect(players)
	logits, inverse, err := field.fit()
	if err != nil {
		return nil, fmt.Errorf("rate %d players: %w", players, err)
	}
	// The sandwich estimate, since the games of a pair are not independent.
	var covariance mat.Dense
	covariance.Product(inverse, field.laplacian(logits, meeting.variance), inverse)
	ratings := make([]Rating, players)
	for i := range ratings {
		ratings[i] = Rating{eloPerLogit * logits.AtVec(i), eloPerLogit * z95 * math.Sqrt(covariance.At(i, i))}
		if ratings[i].Elo95 == 0 {
			ratings[i].Elo95 = elo(1)
		}
	}
	return ratings, nil
}

// meeting sums a pairing, with a pair as the unit of weight and of score.
type meeting struct {
	first, second int
	pairs, score  float64
	// spread is the sum of the pairs' squared distances from their mean.
	spread float64
	// swept marks a pairing that was given a drawn game.
	swept bool
}

func newMeeting(p Pairing) meeting {
	m := meeting{first: p.First, second: p.Second, pairs: float64(p.Pairs.Pairs())}
	for kind, n := range p.Pairs {
		m.score += float64(n) * pairScore(kind)
	}
	for kind, n := range p.Pairs {
		distance := pairScore(kind) - m.score/m.pairs
		m.spread += float64(n) * distance * distance
	}
	return m
}

func (m meeting) expected(logits mat.Vector) float64 {
	return ExpectedScore(eloPerLogit * (logits.AtVec(m.first) - logits.AtVec(m.second)))
}

func (m meeting) information(expected float64) float64 { return m.pairs * expected * (1 - expected) }

// variance estimates the variance of the meeting's score. The spread has lost a
// pair's worth to its own mean. A pair of independent, decisive games makes up
// for that, which also keeps a few equal pairs from claiming certainty.
func (m meeting) variance(expected float64) float64 {
	independent := expected * (1 - expected) / 2
	if m.swept {
		return m.pairs * independent
	}
	return m.spread + independent
}

// field is a tournament as a graph.
type field struct {
	meetings []meeting
	// linked tells whether a chain of meetings joins two players.
	linked [][]bool
}

// connect finds who is linked, and softens the sweeps that no chain of results
// answers.
func (f *field) connect(players int) {
	f.linked = make([][]bool, players)
	scoredOn := make([][]bool, players)
	for i := range players {
		f.linked[i], scoredOn[i] = make([]bool, players), make([]bool, players)
		f.linked[i][i] = true
	}
	for _, m := range f.meetings {
		f.linked[m.first][m.second], f.linked[m.second][m.first] = true, true
		scoredOn[m.first][m.second] = scoredOn[m.first][m.second] || m.score > 0
		scoredOn[m.second][m.first] = scoredOn[m.second][m.first] || m.score < m.pairs
	}
	closeTransitively(f.linked)
	closeTransitively(scoredOn)
	for i := range f.meetings {
		if m := &f.meetings[i]; !scoredOn[m.first][m.second] || !scoredOn[m.second][m.first] {
			m.pairs, m.score, m.swept = m.pairs+0.5, m.score+0.25, true
		}
	}
}

func closeTransitively(reaches [][]bool) {
	for via := range reaches {
		for from := range reaches {
			for to := range reaches {
				reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
			}
		}
	}
}

// laplacian sums a weight of each meeting into the matrix of the graph.
func (f *field) laplacian(logits mat.Vector, weight func(m meeting, expected float64) float64) *mat.SymDense {
	sum := mat.NewSymDense(len(f.linked), nil)
	for _, m := range f.meetings {
		w, i, j := weight(m, m.expected(logits)), m.first, m.second
		sum.SetSym(i, i, sum.At(i, i)+w)
		sum.SetSym(j, j, sum.At(j, j)+w)
		sum.SetSym(i, j, sum.At(i, j)-w)
	}
	return sum
}

// fit maximises the likelihood by Newton's method. It returns the ratings as
// log-odds, and the inverse of the information matrix there.
func (f *field) fit() (*mat.VecDense, *mat.SymDense, error) {
	players := len(f.linked)
	logits := mat.NewVecDense(players, nil)
	for range 500 {
		gradient := mat.NewVecDense(players, nil)
		for _, m := range f.meetings {
			surplus := m.score - m.pairs*m.expected(logits)
			gradient.SetVec(m.first, gradient.AtVec(m.first)+surplus)
			gradient.SetVec(m.second, gradient.AtVec(m.second)-surplus)
		}
		// Only differences matter, so the matrix is singular until each
		// group's sum is pinned at zero.
		information := f.laplacian(logits, meeting.information)
		for i := range players {
			for j := i; j < players; j++ {
				if f.linked[i][j] {
					information.SetSym(i, j, information.At(i, j)+1)
				}
			}
		}
		var factors mat.Cholesky
		var inverse mat.SymDense
		if !factors.Factorize(information) || factors.InverseTo(&inverse) != nil {
			break
		}
		var step mat.VecDense
		step.MulVec(&inverse, gradient)
		longest := step.Norm(math.Inf(1))
		// Far from the maximum a whole step can overshoot.
		logits.AddScaledVec(logits, 0.5/max(0.5, longest), &step)
		if longest < 1e-6 {
			return logits, &inverse, nil
		}
	}
	return nil, nil, errors.New("the results are too one-sided for the ratings to converge")
}
