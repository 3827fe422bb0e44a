package report

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// interval is an estimate in a row of its own.
type interval struct {
	name             string
	value, low, high float64
	text             string
	ink              ink
}

// intervalChart stacks intervals on one axis, each with its name above it.
func intervalChart(label string, rows []interval) *chart {
	// A few rows spread out, towards the height of the plots beside them.
	rowHeight := max(48, min(76, 222/len(rows)))
	ends := []float64{0}
	for _, row := range rows {
		ends = append(ends, row.low, row.high)
	}
	c := &chart{
		x:      axis{label: label}.spanning(ends...),
		y:      axis{min: -float64(len(rows)), ticks: []plot.Tick{}},
		height: vg.Length(rowHeight*len(rows) + 48),
	}
	c.add(dashedLine, inkMuted, point(0, c.y.min), point(0, 0))
	for i, row := range rows {
		y := -float64(i) - 0.65
		c.add(thickLine, row.ink, point(row.low, y), point(row.high, y))
		c.add(dots, row.ink, point(row.value, y))
		c.label(point(c.x.min, y+0.06), clip(row.name, 44), inkText, side{0, 1})
		c.label(point(c.x.max, y+0.06), row.text, row.ink, side{0, 1})
	}
	return c
}

// bar is an amount of ours and the same of a rival, in a row of their own.
type bar struct {
	name               string
	own, rival         float64
	ownText, rivalText string
}

// barChart stacks pairs of bars from zero, each pair with its name above it.
// The first pair also says whose bars they are.
func barChart(x axis, own, rival string, rows []bar) *chart {
	const rowHeight = 54
	c := &chart{
		x: x, y: axis{min: -float64(len(rows)), ticks: []plot.Tick{}}, height: vg.Length(rowHeight*len(rows) + 48),
	}
	for _, row := range rows {
		// The room to the right is for the bars' texts.
		c.x.max = max(c.x.max, 1.4*row.own, 1.4*row.rival, 1e-3)
	}
	rows[0].ownText += " " + own
	rows[0].rivalText += " " + rival
	for i, row := range rows {
		top := -float64(i) - 0.4
		c.label(point(0, top-0.05), clip(row.name, 60), inkText, side{0, 1})
		c.add(area, inkOwn, rectangle(0, top-0.21, row.own, top)...)
		c.label(point(row.own, top-0.105), row.ownText, inkOwn, side{1, 0})
		c.add(area, inkRival, rectangle(0, top-0.46, row.rival, top-0.25)...)
		c.label(point(row.rival, top-0.355), row.rivalText, inkRival, side{1, 0})
	}
	return c
}
