package report

import (
	"cmp"
	"html/template"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// drawing is the data of a figure.
type drawing interface {
	svg(description string) template.HTML
}

// chart is data on two axes.
type chart struct {
	x, y axis
	// height is plotHeight if it is zero.
	height vg.Length
	// series are drawn in order, and notes over them.
	series []series
	notes  []note
}

type shape int

const (
	solidLine shape = iota
	dashedLine
	thickLine
	dots
	area
)

type series struct {
	shape  shape
	ink    ink
	points plotter.XYs
}

// note is text beside a point.
type note struct {
	at   xy
	text string
	ink  ink
	// sides lists where the text may go, from the best. It takes the first of
	// the least crowded.
	sides []side
}

// side is a direction from a point. Each part is −1, 0 or 1.
type side struct{ right, up float64 }

type xy = plotter.XY

func point(x, y float64) xy { return xy{X: x, Y: y} }

func rectangle(left, bottom, right, top float64) []xy {
	return []xy{point(left, bottom), point(right, bottom), point(right, top), point(left, top)}
}

func (c *chart) add(shape shape, colour ink, points ...xy) {
	c.series = append(c.series, series{shape, colour, points})
}

func (c *chart) label(at xy, text string, colour ink, sides ...side) {
	c.notes = append(c.notes, note{at, text, colour, sides})
}

// level adds a line across the chart, whose x axis must have its range.
func (c *chart) level(shape shape, colour ink, y float64) {
	c.add(shape, colour, point(c.x.min, y), point(c.x.max, y))
}

func (c *chart) svg(description string) template.HTML {
	p := newPlot(c.x.label, c.y.label)
	grid := &plotter.Grid{Horizontal: draw.LineStyle{Color: inkGrid, Width: 1}}
	if c.x.ticks == nil {
		grid.Vertical = grid.Horizontal
	}
	p.Add(grid)
	for _, s := range c.series {
		if len(s.points) > 0 {
			p.Add(s.plotter())
		}
	}
	p.Add(notes{c.notes, c.points(solidLine, inkOwn)})
	c.x.apply(&p.X)
	c.y.apply(&p.Y)
	height := c.height
	if height == 0 {
		height = plotHeight
	}
	if !c.x.log {
		return drawSVG(plotWidth, height, description, p.Draw)
	}
	// gonum/plot takes the middle of a logarithmic axis to be near its end, and
	// would squeeze the plot to fit the label there.
	p.X.Label.Text = " "
	return drawSVG(plotWidth, height, description, func(canvas draw.Canvas) {
		p.Draw(canvas)
		style, data := p.X.Label.TextStyle, p.DataCanvas(canvas)
		canvas.FillText(style, vg.Point{X: data.Center().X, Y: canvas.Min.Y + style.FontExtents().Descent}, c.x.label)
	})
}

func (c *chart) points(shape shape, colour ink) (points []xy) {
	for _, s := range c.series {
		if s.shape == shape && s.ink == colour {
			points = append(points, s.points...)
		}
	}
	return points
}

func (s series) plotter() plot.Plotter {
	line := &plotter.Line{XYs: s.points, LineStyle: draw.LineStyle{Color: s.ink, Width: 1.8}}
	switch s.shape {
	case dots:
		return &plotter.Scatter{
			XYs: s.points, GlyphStyle: draw.GlyphStyle{Color: s.ink, Radius: 4, Shape: draw.CircleGlyph{}},
		}
	case area:
		return &plotter.Polygon{XYs: []plotter.XYs{s.points}, Color: s.ink}
	case dashedLine:
		line.Width, line.Dashes = 1.2, []vg.Length{4, 4}
	case thickLine:
		line.Width = 3
	case solidLine:
	}
	return line
}

// notes is a plot.Plotter that keeps its labels apart, off a curve, and within
// the plot.
type notes struct {
	labels []note
	curve  []xy
}

const noteGap vg.Length = 6

func (all notes) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var taken []vg.Rectangle
	around := func(at xy, radius vg.Length) vg.Rectangle {
		centre, reach := vg.Point{X: x(at.X), Y: y(at.Y)}, vg.Point{X: radius, Y: radius}
		return vg.Rectangle{Min: centre.Sub(reach), Max: centre.Add(reach)}
	}
	for _, at := range all.curve {
		taken = append(taken, around(at, 0.7))
	}
	for _, n := range all.labels {
		style := textStyle(n.ink)
		style.YAlign = text.YCenter
		size := vg.Point{X: style.Width(n.text), Y: fontSize}
		boxes := make([]vg.Rectangle, len(n.sides))
		for i, s := range n.sides {
			right, up := vg.Length(s.right), vg.Length(s.up)
			corner := vg.Point{
				X: x(n.at.X) + right*noteGap + (right-1)*size.X/2, Y: y(n.at.Y) + up*noteGap + (up-1)*size.Y/2,
			}
			if s.up != 0 {
				corner.X = max(c.Min.X, min(corner.X, c.Max.X-size.X))
			}
			boxes[i] = vg.Rectangle{Min: corner, Max: corner.Add(size)}
		}
		// A label near another point would seem to name that one.
		avoid := slices.Clone(taken)
		for _, other := range all.labels {
			if other.at != n.at {
				avoid = append(avoid, around(other.at, 10))
			}
		}
		box := slices.MinFunc(boxes, func(a, b vg.Rectangle) int {
			return cmp.Compare(crowding(a, c.Rectangle, avoid), crowding(b, c.Rectangle, avoid))
		})
		taken = append(taken, box)
		c.FillText(style, vg.Point{X: box.Min.X, Y: box.Min.Y + size.Y/2 + 0.5}, n.text)
	}
}

// crowding returns the area of a box that is outside the frame or taken.
func crowding(box, frame vg.Rectangle, taken []vg.Rectangle) float64 {
	shared := func(other vg.Rectangle) float64 {
		width := min(box.Max.X, other.Max.X) - max(box.Min.X, other.Min.X)
		height := min(box.Max.Y, other.Max.Y) - max(box.Min.Y, other.Min.Y)
		return float64(max(width, 0) * max(height, 0))
	}
	// A label may reach a little past the frame, into the plot's margin.
	frame.Max.X += noteGap
	area := 2 * (shared(box) - shared(frame))
	for _, other := range taken {
		area += shared(other)
	}
	return area
}
