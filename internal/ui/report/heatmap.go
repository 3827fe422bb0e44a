package report

import (
	"fmt"
	"html/template"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// All heat maps share one scale: heatSteps inks on either side of zero, up to
// heatLimit logits.
const (
	heatSteps = 8
	heatLimit = 2.0
)

// heatPalette is a palette.Palette of inks, from the lowest value.
type heatPalette struct{}

func (heatPalette) Colors() (inks []color.Color) {
	for step := -heatSteps; step <= heatSteps; step++ {
		inks = append(inks, ink(fmt.Sprint("h", step+heatSteps)))
	}
	return inks
}

// cells is a plotter.GridXYZ by row, from the bottom, and column. NaN is blank.
type cells [][]float64

func (c cells) Dims() (columns, rows int) { return len(c[0]), len(c) }
func (c cells) Z(column, row int) float64 { return max(-heatLimit, min(c[row][column], heatLimit)) }
func (cells) X(column int) float64        { return float64(column) }
func (cells) Y(row int) float64           { return float64(row) }

func (c cells) addTo(p *plot.Plot) {
	p.Add(&plotter.HeatMap{GridXYZ: c, Palette: heatPalette{}, Min: -heatLimit, Max: heatLimit})
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.ConstantTicks{}, plot.ConstantTicks{}
}

// heatMap is a table whose rows run from the top.
type heatMap struct {
	xLabel, yLabel string
	columns, rows  []string
	values         [][]float64
}

const (
	heatRowHeight vg.Length = 15
	leastFontSize vg.Length = 8
	// Beyond mostHeatRows the rows get thinner, and not all have a label.
	mostHeatRows = 48
)

func (h *heatMap) svg(description string) template.HTML {
	p := newPlot(h.xLabel, h.yLabel)
	rows, values := slices.Clone(h.rows), slices.Clone(h.values)
	slices.Reverse(rows)
	slices.Reverse(values)
	cells(values).addTo(p)

	p.X.Tick.Label.Font.Size, p.Y.Tick.Label.Font.Size = fontSize-1, fontSize-1
	widest := func(labels []string) (width vg.Length) {
		for _, label := range labels {
			width = max(width, p.X.Tick.Label.Width(label))
		}
		return width
	}
	room := plotWidth - widest(rows) - 40
	// Labels shrink before any is left out, since a category cannot be guessed.
	p.X.Tick.Label.Font.Size = max(leastFontSize, min(fontSize-1, room/vg.Length(len(h.columns))))
	p.X.Tick.Marker, p.Y.Tick.Marker = everyFew(h.columns, int(room/leastFontSize)), everyFew(rows, mostHeatRows)
	height := max(heatRowHeight*vg.Length(min(len(rows), mostHeatRows)), min(120, 30*vg.Length(len(rows)))) + 46
	if width := widest(h.columns); width+6 > room/vg.Length(len(h.columns)) {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, text.XRight, text.YCenter
		height += width - fontSize
	}
	return drawSVG(plotWidth, height, description, p.Draw)
}

// everyFew returns ticks for at most so many of the labels, evenly spaced.
func everyFew(labels []string, most int) (ticks plot.ConstantTicks) {
	for i := 0; i < len(labels); i += 1 + (len(labels)-1)/max(most, 1) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
	}
	return ticks
}

// boards is a table of squares, with a small board for each row.
type boards struct {
	names []string
	// values goes by board, rank and file.
	values []cells
}

func (b *boards) svg(description string) template.HTML {
	const titleHeight, gap = 18, 10
	columns := 3
	if len(b.names) > 9 {
		columns = 4
	}
	files, ranks := b.values[0].Dims()
	rows := (len(b.names) + columns - 1) / columns
	width := (plotWidth-10+gap)/vg.Length(columns) - gap
	height := vg.Length(rows)*(width*vg.Length(ranks)/vg.Length(files)+titleHeight+gap) - gap + 6
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: gap, PadY: gap}
	return drawSVG(plotWidth, height, description, func(c draw.Canvas) {
		for i, name := range b.names {
			tile, style := tiles.At(c, i%columns, i/columns), textStyle(inkText)
			style.YAlign = text.YTop
			tile.FillText(style, vg.Point{X: tile.Min.X, Y: tile.Max.Y - 2}, clip(name, 17))
			tile.Max.Y -= titleHeight
			p := newPlot("", "")
			p.X.Padding, p.Y.Padding = 0, 0
			b.values[i].addTo(p)
			p.Draw(tile)
			tile.SetLineStyle(draw.LineStyle{Color: inkGrid, Width: 1})
			tile.Stroke(tile.Path())
		}
	})
}

// heatScale is the key to the colours: a heat map of one row.
type heatScale struct{}

func (heatScale) svg(description string) template.HTML {
	var values []float64
	for step := -heatSteps; step <= heatSteps; step++ {
		values = append(values, heatLimit*float64(step)/heatSteps)
	}
	p := newPlot("← safer to skip          logits          riskier to skip →", "")
	cells{values}.addTo(p)
	var ticks plot.ConstantTicks
	for i := 0; i < len(values); i += heatSteps / 2 {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: signed(values[i], 0)})
	}
	p.X.Tick.Marker = ticks
	return drawSVG(plotWidth, 60, description, p.Draw)
}
