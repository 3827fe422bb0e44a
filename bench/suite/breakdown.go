package suite

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/internal/stats"
)

// Breakdown divides the problems in several ways. Each may be empty.
type Breakdown struct {
	// Bands and Classes are those of Pires and Pedrini: five ranges of rating, and
	// mates apart from the other puzzles, which go by phase and length.
	Bands   []Group `json:"bands"`
	Classes []Group `json:"classes"`
	// Depths goes by the number of plies in the answer.
	Depths []Group `json:"depths"`
	// Themes starts with the commonest. A problem may have several.
	Themes []Group `json:"themes"`
	// Steps goes by RatingStep points, for plots.
	Steps []Group `json:"-"`
}

// RatingStep is the width of a group of Breakdown.Steps.
const RatingStep = 200

// Group is some of the problems.
type Group struct {
	Name  string `json:"name"`
	Total int    `json:"total"`
	// Solved is in the order of the players.
	Solved []int `json:"solved"`
	// Rank orders the groups. It is the number of plies in Depths, and the middle
	// rating in Steps.
	Rank int `json:"-"`
}

// Share returns the part of the group that a player solved.
func (g Group) Share(player int) float64 { return float64(g.Solved[player]) / float64(g.Total) }

var bandTops = [...]int{1200, 1800, 2200, 2500}

func bandOf(rating int) int {
	band, _ := slices.BinarySearch(bandTops[:], rating)
	return band
}

func bandName(band int) string {
	switch band {
	case 0:
		return fmt.Sprint("up to ", bandTops[0])
	case len(bandTops):
		return fmt.Sprint("over ", bandTops[band-1])
	}
	return fmt.Sprint(bandTops[band-1]+1, " to ", bandTops[band])
}

// class returns "" for a problem whose themes name no phase.
func (p *Problem) class() (name string, rank int) {
	phases := []string{"opening", "middlegame", "endgame"}
	phase := slices.IndexFunc(phases, func(phase string) bool { return slices.Contains(p.themes, phase) })
	switch {
	case phase < 0:
		return "", 0
	case p.mate > 0:
		return "mate", 3 * len(phases)
	}
	const mediumPlies = 5
	length := 1 + cmp.Compare(p.plies(), mediumPlies)
	return phases[phase] + ", " + []string{"short", "medium", "long"}[length], 3*phase + length
}

func breakDown(trials []trial) Breakdown {
	b := Breakdown{Bands: []Group{}, Classes: []Group{}, Themes: []Group{}}
	for _, t := range trials {
		if t.rating > 0 {
			t.join(&b.Bands, bandName(bandOf(t.rating)), bandOf(t.rating))
			middle := t.rating/RatingStep*RatingStep + RatingStep/2
			t.join(&b.Steps, fmt.Sprint(middle), middle)
		}
		if name, rank := t.class(); name != "" {
			t.join(&b.Classes, name, rank)
		}
		t.join(&b.Depths, fmt.Sprint(t.plies()), t.plies())
		for _, theme := range t.themes {
			t.join(&b.Themes, theme, 0)
		}
	}
	for _, groups := range [][]Group{b.Bands, b.Classes, b.Depths, b.Themes, b.Steps} {
		slices.SortFunc(groups, func(a, b Group) int {
			return cmp.Or(a.Rank-b.Rank, b.Total-a.Total, cmp.Compare(a.Name, b.Name))
		})
	}
	return b
}

func (t trial) join(groups *[]Group, name string, rank int) {
	i := slices.IndexFunc(*groups, func(g Group) bool { return g.Name == name })
	if i < 0 {
		i, *groups = len(*groups), append(*groups, Group{Name: name, Rank: rank, Solved: make([]int, len(t.attempts))})
	}
	g := &(*groups)[i]
	g.Total++
	for player, a := range t.attempts {
		g.Solved[player] += count(a.Solved)
	}
}

// ratedTry is a puzzle's rating, and 1 if it was solved.
type ratedTry struct{ rating, score float64 }

// fitRating returns the likeliest Elo rating of a player who meets each puzzle as
// an opponent, and half its 95% interval. One draw with a puzzle of the mean rating
// is added, which keeps the rating finite when all are solved, or none.
func fitRating(tries []ratedTry) (rating, half float64) {
	if len(tries) == 0 {
		return 0, 0
	}
	var sum float64
	for _, try := range tries {
		sum += try.rating
	}
	tries = append(slices.Clip(tries), ratedTry{sum / float64(len(tries)), 0.5})
	var information float64
	for low, high := -20_000.0, 20_000.0; high-low > 1e-3; {
		rating, information = (low+high)/2, 0
		var surplus float64
		for _, try := range tries {
			expected := stats.ExpectedScore(rating - try.rating)
			surplus, information = surplus+try.score-expected, information+expected*(1-expected)
		}
		if surplus > 0 {
			low = rating
		} else {
			high = rating
		}
	}
	return rating, 1.96 * 400 / math.Ln10 / math.Sqrt(information)
}
