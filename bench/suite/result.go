package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/searchpool"
)

// Result is what the players solved.
type Result struct {
	Game    string   `json:"game"`
	Players []Player `json:"players"`
	Breakdown
	// Differences lists the problems that some players solve and others miss.
	Differences []Difference `json:"differences"`
}

// Player is one player's totals.
type Player struct {
	Name   string `json:"name"`
	Solved int    `json:"solved"`
	Total  int    `json:"total"`
	// Gained counts the problems that it solves and the first player misses, and
	// Lost the reverse.
	Gained int `json:"gained"`
	Lost   int `json:"lost"`
	// Points are out of MaxPoints, which is 0 in a suite without points.
	Points    int `json:"points"`
	MaxPoints int `json:"max_points"`
	// Rating95 is half the 95% interval of Rating, and 0 in a suite without ratings.
	Rating   float64 `json:"rating,omitempty"`
	Rating95 float64 `json:"rating95,omitempty"`
	// Faults counts the misses by a crash, a stall or an illegal move.
	Faults  int     `json:"faults"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// Depth is the mean depth of its searches.
	Depth float64 `json:"depth"`
}

// Difference is a problem that divides the players.
type Difference struct {
	ID       string   `json:"id"`
	Position string   `json:"position"`
	Rating   int      `json:"rating,omitempty"`
	Themes   []string `json:"themes,omitempty"`
	// Answer is the solution, or else the line of a player that solved it.
	Answer string `json:"answer"`
	// Solved and Played are in the order of the players.
	Solved []bool   `json:"solved"`
	Played []string `json:"played"`
}

// trial is a problem with every player's attempt.
type trial struct {
	*Problem
	attempts []attempt
}

func summarise(
	game *games.Game, problems []*Problem, members []searchpool.Player, attempts map[pairing]attempt,
) *Result {
	var trials []trial
	for _, p := range problems {
		t := trial{Problem: p}
		for player := range members {
			if a, done := attempts[pairing{p.index, player}]; done {
				t.attempts = append(t.attempts, a)
			}
		}
		if len(t.attempts) == len(members) {
			trials = append(trials, t)
		}
	}
	if len(trials) == 0 {
		return nil
	}
	r := &Result{Game: game.Name, Breakdown: breakDown(trials), Differences: []Difference{}}
	for i, member := range members {
		r.Players = append(r.Players, totals(member.Name, trials, i))
	}
	for _, t := range trials {
		if d := t.difference(); slices.Contains(d.Solved, true) && slices.Contains(d.Solved, false) {
			r.Differences = append(r.Differences, d)
		}
	}
	// The easiest misses say the most.
	slices.SortStableFunc(r.Differences, func(a, b Difference) int { return cmp.Compare(a.Rating, b.Rating) })
	return r
}

func totals(name string, trials []trial, player int) Player {
	p := Player{Name: name, Total: len(trials)}
	var searches int
	var rated []ratedTry
	for _, t := range trials {
		a, first := t.attempts[player], t.attempts[0]
		p.Solved += count(a.Solved)
		p.Gained += count(a.Solved && !first.Solved)
		p.Lost += count(!a.Solved && first.Solved)
		p.Faults += count(a.Fault != "")
		p.Points, p.MaxPoints = p.Points+a.Points, p.MaxPoints+t.mostPoints()
		p.Nodes, p.Seconds = p.Nodes+a.Nodes, p.Seconds+a.Seconds
		p.Depth, searches = p.Depth+float64(a.Depths), searches+a.Searches
		if t.rating > 0 {
			rated = append(rated, ratedTry{float64(t.rating), float64(count(a.Solved))})
		}
	}
	p.Depth /= float64(max(searches, 1))
	p.Rating, p.Rating95 = fitRating(rated)
	return p
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (t trial) difference() Difference {
	p := t.line.Final()
	d := Difference{ID: t.ID, Position: p.String(), Rating: t.rating, Themes: t.themes}
	var answer []string
	for _, m := range t.solution {
		answer = append(answer, analysis.Notate(p, m))
		p.Make(m)
	}
	for _, a := range t.attempts {
		d.Solved = append(d.Solved, a.Solved)
		d.Played = append(d.Played, strings.TrimSpace(strings.Join(a.Played, " ")+" "+a.Fault))
		if a.Solved && answer == nil {
			answer = a.Played
		}
	}
	d.Answer = strings.Join(answer, " ")
	return d
}
