package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/sentei/sentei/bench/suite"
	"github.com/sentei/sentei/internal/stats"
)

// How much of a suite's result a page draws and lists.
const (
	drawnThemes       = 12
	listedDifferences = 300
)

// ForSuite returns the report of a test suite, or of as much of it as is done.
func ForSuite(r *suite.Result, finished bool) (*Page, error) {
	if r == nil {
		return nil, ErrNothing
	}
	best := slices.MaxFunc(r.Players, func(a, b suite.Player) int { return a.Solved - b.Solved })
	p := &Page{
		kind: "Test suite", subject: "suite", tone: inkMuted,
		verdict: fmt.Sprintf("%s solves %s of %s.", clip(best.Name, 60), grouped(best.Solved),
			counted(best.Total, "problem")),
	}
	if !finished {
		p.warnings = []string{"The run is unfinished. This page covers the problems that every player has tried."}
	}
	overall := section{Title: "Players", Tables: []table{tableOf("Totals", r.PlayerTable())}}
	for i, player := range r.Players {
		t := tile{
			clip(player.Name, 30), percent(float64(player.Solved) / float64(player.Total)),
			grouped(player.Solved) + " solved",
		}
		if player.Rating95 > 0 {
			t.Note += fmt.Sprintf(", rated %.0f ± %.0f", player.Rating, player.Rating95)
			overall.Figures = append(overall.Figures, ratingFigure(r, i))
		}
		if p.tiles = append(p.tiles, t); player.Faults > 0 {
			p.warnings = append(p.warnings, fmt.Sprintf("%s crashed, stalled or moved illegally in %s.",
				clip(player.Name, 60), counted(player.Faults, "problem")))
		}
	}
	p.sections = append(p.sections, overall)
	if s := groupsSection(r); len(s.Tables) > 0 {
		p.sections = append(p.sections, s)
	}
	if n := len(r.Differences); n > 0 {
		p.sections = append(p.sections, section{
			Title: "Solved by some and missed by others",
			Text: fmt.Sprintf("%s of %s, from the lowest rated. A miss shows the moves that were played.",
				grouped(min(n, listedDifferences)), counted(n, "problem")),
			Tables: []table{tableOf("Problems", r.DifferenceTable(listedDifferences))},
		})
	}
	return p, nil
}

func tableOf(caption string, rows [][]string) table {
	for _, row := range rows {
		for i := range row {
			row[i] = visible(row[i])
		}
	}
	return table{caption, rows[0], rows[1:]}
}

func ratingFigure(r *suite.Result, player int) figure {
	low, high := float64(r.Steps[0].Rank-suite.RatingStep), float64(r.Steps[len(r.Steps)-1].Rank+suite.RatingStep)
	c := &chart{
		x: axis{label: "puzzle rating", min: low, max: high, format: plainNumber},
		y: axis{label: "solved", max: 1.04, format: percentTick},
	}
	var expected []xy
	for rating := low; rating <= high; rating += math.Ceil((high - low) / 60) {
		expected = append(expected, point(rating, stats.ExpectedScore(r.Players[player].Rating-rating)))
	}
	c.add(dashedLine, inkMuted, expected...)
	for _, step := range r.Steps {
		c.add(dots, inkOwn, point(float64(step.Rank), step.Share(player)))
	}
	return figure{clip(r.Players[player].Name, 44) + " by rating",
		fmt.Sprintf("A dot spans %d points. The line is what the fitted rating expects.", suite.RatingStep), c}
}

func groupsSection(r *suite.Result) section {
	s := section{Title: "Breakdown", Ragged: true}
	for _, t := range r.GroupTables() {
		s.Tables = append(s.Tables, tableOf("Solved by "+t[0][0], t))
	}
	titles := []string{"By rating band", "By class", "By plies in the answer", "By the commonest themes"}
	// Each other player is drawn beside the first.
	for player := min(1, len(r.Players)-1); player < len(r.Players); player++ {
		var figures []figure
		for i, groups := range [][]suite.Group{r.Bands, r.Classes, r.Depths, r.Themes} {
			if len(groups) > 1 {
				shares := sharesChart(r, groups[:min(len(groups), drawnThemes)], player)
				figures = append(figures, figure{titles[i], "The share that is solved.", shares})
			}
		}
		if player <= 1 {
			s.Figures = figures
		} else {
			s.Folds = append(s.Folds, fold{
				clip(r.Players[player].Name, 44) + " beside " + clip(r.Players[0].Name, 44), figures,
			})
		}
	}
	return s
}

func sharesChart(r *suite.Result, groups []suite.Group, player int) *chart {
	var bars []bar
	var shares []interval
	for _, g := range groups {
		name, first := fmt.Sprintf("%s (%s)", g.Name, grouped(g.Total)), g.Share(0)
		bars = append(bars, bar{name, first, g.Share(player), percent(first), percent(g.Share(player))})
		shares = append(shares, interval{name, first, 0, first, percent(first), inkOwn})
	}
	ticks := []plot.Tick{{Value: 0, Label: "0%"}, {Value: 0.5, Label: "50%"}, {Value: 1, Label: "100%"}}
	x := axis{label: "solved", ticks: ticks, max: 1.4}
	if player > 0 {
		return barChart(x, clip(r.Players[0].Name, 10), clip(r.Players[player].Name, 10), bars)
	}
	c := intervalChart(x.label, shares)
	c.x.format = percentTick
	return c
}
