package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/selfplay"
)

// The values of a point of a match's path.
const (
	pathElo = 0
	pathLLR = 2
)

// pairsOf counts the steps of a match's path.
func pairsOf(m *selfplay.Pairing) int {
	if m.Singles {
		return m.Games
	}
	return m.Games / 2
}

// stepsOf names what pairsOf counts.
func stepsOf(m *selfplay.Pairing) string {
	if m.Singles {
		return "games"
	}
	return "pairs"
}

func hasEloPath(m *selfplay.Pairing) bool { return pairsOf(m) >= 2*stats.LeastPairs }

func testOf(m *selfplay.Pairing) stats.SPRT {
	t := m.SPRT
	return stats.SPRT{Elo0: t.Elo0, Elo1: t.Elo1, Alpha: t.Alpha, Beta: t.Beta, Model: stats.Model(t.Model)}
}

func eloInterval(name string, m *selfplay.Pairing) interval {
	return interval{name, m.Elo, m.EloLow, m.EloHigh, m.EloText(), toneOf(m)}
}

func sprtFigure(m *selfplay.Pairing, points []watch.Point) figure {
	test := testOf(m)
	lower, upper := test.Bounds()
	path, heights := []xy{{}}, []float64{1.15 * lower, 1.15 * upper}
	for _, p := range points {
		path, heights = append(path, point(float64(p.Pairs), p.Values[pathLLR])), append(heights, p.Values[pathLLR])
	}
	c := &chart{
		x: axis{label: stepsOf(m), max: max(1, 1.02*float64(pairsOf(m))), step: 1},
		y: axis{label: "log-likelihood ratio"}.spanning(heights...),
	}
	c.level(dashedLine, inkGood, upper)
	c.level(dashedLine, inkBad, lower)
	c.add(solidLine, inkOwn, path...)
	c.add(dots, inkOwn, path[len(path)-1])
	c.label(point(0, upper), "passes: H1, a lead of "+plainNumber(test.Elo1), inkGood, side{1, 1})
	c.label(point(0, lower), "fails: H0, a lead of "+plainNumber(test.Elo0), inkBad, side{1, -1})
	return figure{"SPRT", fmt.Sprintf(
		"The evidence for a lead of %s rather than %s %s Elo, at α=%g and β=%g. The test ends at either bound.",
		plainNumber(test.Elo1), plainNumber(test.Elo0), m.SPRT.Scale(), test.Alpha, test.Beta), c}
}

func eloPathFigure(m *selfplay.Pairing, points []watch.Point) figure {
	var path, lows, highs []xy
	heights := []float64{0}
	for _, p := range points {
		if p.Pairs < stats.LeastPairs {
			continue
		}
		pairs, low, high := float64(p.Pairs), p.Interval[0], p.Interval[1]
		path = append(path, point(pairs, p.Values[pathElo]))
		lows, highs = append(lows, point(pairs, low)), append(highs, point(pairs, high))
		// The wide early intervals would flatten the rest.
		if 5*p.Pairs >= pairsOf(m) {
			heights = append(heights, low, high)
		}
	}
	c := &chart{
		x: axis{label: stepsOf(m), max: 1.02 * float64(pairsOf(m)), step: 1},
		y: axis{label: "Elo"}.spanning(heights...),
	}
	slices.Reverse(highs)
	c.add(area, inkOwnWash, slices.Concat(lows, highs)...)
	c.level(dashedLine, inkMuted, 0)
	c.add(solidLine, inkOwn, path...)
	c.add(dots, inkOwn, path[len(path)-1])
	caption := "The estimate and its 95% interval as " + stepsOf(m) + " came in."
	if m.SPRT != nil {
		caption += " A test stops on a lucky or unlucky run, so this tends to overstate the difference."
	} else {
		caption += " Judge by the end alone: on the way, chance often takes the band off zero."
	}
	return figure{"Elo", caption, c}
}

func pairsFigure(m *selfplay.Pairing) figure {
	c := &chart{
		x: axis{label: "points in the pair", min: -0.6, max: 4.6},
		y: axis{label: "pairs", max: 1.14 * float64(max(1, slices.Max(m.Pentanomial[:]))), step: 1},
	}
	for i, count := range m.Pentanomial {
		x, y := float64(i), float64(count)
		c.x.ticks = append(c.x.ticks, plot.Tick{Value: x, Label: [...]string{"0", "½", "1", "1½", "2"}[i]})
		c.add(area, [...]ink{inkRival, inkRival, inkMuted, inkOwn, inkOwn}[i], rectangle(x-0.34, 0, x+0.34, y)...)
		c.label(point(x, y), grouped(count), inkText, side{0, 1})
	}
	return figure{
		"Pairs by score",
		"The intervals come from these five counts, so an opening that favours one colour adds no noise.", c,
	}
}
