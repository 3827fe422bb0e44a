package stats

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// z95 is the 97.5% point of the standard normal distribution.
	z95 = 1.959963984540054
	// eloPerLogit converts natural log-odds to Elo.
	eloPerLogit = 400 / math.Ln10
	// neloPerT converts a pair's (mean − ½) / deviation to normalised Elo.
	neloPerT = 2 * eloPerLogit / math.Sqrt2
	// emptyCount stands in for a count of zero, which keeps every result finite.
	emptyCount = 0.001
	// maxCount keeps sums of counts, and of games, within a 32-bit int.
	maxCount = 200_000_000
)

// Pentanomial counts pairs by the half-points that one player scored in them:
// index 0 is two losses, 2 an even pair and 4 two wins. No count is negative.
type Pentanomial [5]int

// ParsePentanomial reads five counts separated by commas. Brackets and spaces
// are allowed, so that other runners' output can be pasted.
func ParsePentanomial(text string) (Pentanomial, error) {
	var p Pentanomial
	fields := strings.Split(strings.Trim(text, "[] \t"), ",")
	if len(fields) != len(p) {
		return Pentanomial{}, fmt.Errorf("%q is not the five counts LL,LD,EVEN,DW,WW", text)
	}
	for i, field := range fields {
		n, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || n < 0 || n > maxCount {
			return Pentanomial{}, fmt.Errorf("the count %q is not a whole number from 0 to %d", field, maxCount)
		}
		p[i] = n
	}
	return p, nil
}

// Pairs returns the number of pairs.
func (p Pentanomial) Pairs() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Reversed returns the same pairs from the opponent's side.
func (p Pentanomial) Reversed() Pentanomial {
	slices.Reverse(p[:])
	return p
}

// ExpectedScore returns the mean score per game of a player that is ahead by
// so many logistic Elo.
func ExpectedScore(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloPerLogit)) }

// elo inverts ExpectedScore, up to about ±1200.
func elo(score float64) float64 {
	score = min(max(score, 0.001), 0.999)
	return eloPerLogit * math.Log(score/(1-score))
}

// distribution gives a probability to each kind of pair.
type distribution [5]float64

// pairScore is the mean score per game in a kind of pair.
func pairScore(kind int) float64 { return float64(kind) / 4 }

// shares returns the observed distribution, in which nothing is impossible, and
// the number of pairs behind it.
func (p Pentanomial) shares() (shares distribution, pairs float64) {
	for kind, n := range p {
		shares[kind] = max(float64(n), emptyCount)
		pairs += shares[kind]
	}
	for kind := range shares {
		shares[kind] /= pairs
	}
	return shares, pairs
}

func (d distribution) mean() float64 {
	// Summed around ½ so that symmetric counts give exactly ½.
	return 0.5 + (d[4]-d[0])/2 + (d[3]-d[1])/4
}

func (d distribution) moment(centre float64, order int) (sum float64) {
	for kind, term := range d {
		for range order {
			term *= pairScore(kind) - centre
		}
		sum += term
	}
	return sum
}
