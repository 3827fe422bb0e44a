package report

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/sentei/sentei/internal/lab/blunder"
)

// ForGraphs returns a page with a position's two graphs.
func ForGraphs(d blunder.Diagram) *Page {
	counts := newTable("The board features", "Feature", "White", "Black")
	for _, f := range d.Features {
		counts.add(f.Name, grouped(f.Sides[0]), grouped(f.Sides[1]))
	}
	return &Page{
		kind: "Graphs", subject: "graphs", tone: inkMuted, summary: d.Position,
		verdict: "The activity graph has " + counted(len(d.Activity), "edge") + ", and the mobility graph " +
			grouped(len(d.Mobility)) + ".",
		sections: []section{{
			Title: "The graphs", Tables: []table{counts},
			Text: "Capitals are White's pieces. An edge has the colour of the piece that it leaves.",
			Figures: []figure{
				{"Activity", "From each piece to the pieces that it attacks, and dashed to those that it defends.",
					graphChart(d, d.Activity)},
				{"Mobility", "From each piece to the squares that it can go to, if checks are set aside.",
					graphChart(d, d.Mobility)},
			},
		}},
	}
}

func graphChart(d blunder.Diagram, edges []blunder.Edge) *chart {
	c := &chart{x: axis{min: -0.5, max: 7.5}, y: axis{min: -0.5, max: 7.5}, height: plotWidth}
	for i := range 8 {
		at := float64(i)
		c.x.ticks = append(c.x.ticks, plot.Tick{Value: at, Label: string(rune('a' + i))})
		c.y.ticks = append(c.y.ticks, plot.Tick{Value: at, Label: string(rune('1' + i))})
		for rank := float64(i % 2); rank < 8; rank += 2 {
			c.add(area, inkGrid, rectangle(at-0.5, rank-0.5, at+0.5, rank+0.5)...)
		}
	}
	centre := func(square string) xy { return point(float64(square[0]-'a'), float64(square[1]-'1')) }
	inks := [2]ink{inkOwn, inkRival}
	for _, e := range edges {
		from, to := centre(e.From), centre(e.To)
		sin, cos := math.Sincos(math.Atan2(to.Y-from.Y, to.X-from.X))
		// Each edge keeps to its left, so that two between the same squares both show.
		beside := func(p xy, ahead, left float64) xy {
			return point(p.X+ahead*cos-(left+0.06)*sin, p.Y+ahead*sin+(left+0.06)*cos)
		}
		line := solidLine
		if e.Defence {
			line = dashedLine
		}
		c.add(line, inks[e.Side], beside(from, 0.24, 0), beside(to, -0.36, 0))
		c.add(area, inks[e.Side], beside(to, -0.2, 0), beside(to, -0.4, 0.09), beside(to, -0.4, -0.09))
	}
	for _, square := range slices.Sorted(maps.Keys(d.Pieces)) {
		c.label(centre(square), d.Pieces[square], inkText, side{})
	}
	return c
}
