package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/selfplay"
)

// openPaths is how many parameters' paths are in view before unfolding.
const openPaths = 8

func tuningPage(result selfplay.TuneResult, path, closingPath []watch.Point) *Page {
	p := &Page{kind: "Tuning", subject: "tune", tone: inkMuted, sections: []section{pathsSection(result, path)}}
	changed := 0
	for _, c := range result.Changes {
		if c.Tuned != c.Untuned {
			changed++
		}
	}
	moved := fmt.Sprintf("Tuning on %s changed %d of %s", counted(result.Pairs, "pair"), changed,
		counted(len(result.Changes), "parameter"))
	switch closing := result.Match; {
	case closing != nil && closing.Games > 0:
		m := closing.Pairing
		p.open(judge(m, "The tuned player", "the untuned one", advice{
			"Keep the untuned values, or tune on more pairs.",
			"Tune on more pairs, or test the values of tuned.yaml with --sprt before you keep them.",
			"Keep the tuned values, which are in tuned.yaml.",
		}))
		p.summary = moved + ". The closing match was played on openings that the tuning had not seen."
		p.warnings = pairingWarnings(m)
		p.tiles = pairingTiles(m)
		p.sections = append(p.sections, pairingSection("The closing match", m, closingPath), effortSection(m))
	case changed == 0:
		p.verdict, p.advice = moved+".", "Keep the values, or tune on more pairs."
	default:
		p.verdict = moved + ", and no match has yet shown whether that helps."
		p.advice = "Test the values of tuned.yaml with --sprt before you keep them."
	}
	return p
}

func pathsSection(result selfplay.TuneResult, path []watch.Point) section {
	values := newTable("Values", "Parameter", "Untuned", "Tuned", "Min", "Max")
	order := make([]int, len(result.Changes))
	for i, c := range result.Changes {
		order[i] = i
		values.add(visible(c.Name), plainNumber(c.Untuned), plainNumber(c.Tuned), plainNumber(c.Min),
			plainNumber(c.Max))
	}
	travel := func(i int) float64 {
		c := result.Changes[i]
		return math.Abs(c.Tuned-c.Untuned) / (c.Max - c.Min)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(travel(b), travel(a)) })
	var figures []figure
	for _, i := range order {
		figures = append(figures, pathFigure(result, path, i))
	}
	shown := min(openPaths, len(figures))
	s := section{
		Title: "Parameter paths", Figures: figures[:shown], Tables: []table{values},
		Text: "The dashed line is the untuned value, and the dot the tuned one, " +
			"which may be a mean over the path's end. Those that moved furthest within their range come first. " +
			"A parameter that makes no difference wanders too, so a path alone proves nothing.",
	}
	if others := figures[shown:]; len(others) > 0 {
		s.Folds = []fold{{fmt.Sprintf("The other parameters (%d)", len(others)), others}}
	}
	return s
}

func pathFigure(result selfplay.TuneResult, steps []watch.Point, parameter int) figure {
	change := result.Changes[parameter]
	var path []xy
	heights := []float64{change.Untuned, change.Tuned}
	for _, step := range steps {
		// The folder may hold a longer run than was asked for this time.
		if step.Pairs <= result.Pairs {
			path = append(path, point(float64(step.Pairs), step.Values[parameter]))
			heights = append(heights, step.Values[parameter])
		}
	}
	c := &chart{
		x: axis{label: "pairs", max: 1.02 * float64(result.Pairs), step: 1},
		y: axis{label: "value", format: plainNumber}.spanning(heights...), height: 170,
	}
	c.level(dashedLine, inkMuted, change.Untuned)
	c.add(solidLine, inkOwn, path...)
	c.add(dots, inkRival, point(float64(result.Pairs), change.Tuned))
	return figure{visible(change.Name), fmt.Sprintf("From %s to %s, in a range of %s to %s.",
		plainNumber(change.Untuned), plainNumber(change.Tuned), plainNumber(change.Min), plainNumber(change.Max)), c}
}
