package report

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// A plot is about as wide as a phone, so its text is legible at any page width.
const (
	plotWidth  vg.Length = 400
	plotHeight vg.Length = 270
	fontSize   vg.Length = 12
)

func textStyle(colour ink) text.Style {
	return text.Style{
		Color: colour, Handler: plot.DefaultTextHandler,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize},
	}
}

// newPlot returns a plot without lines, whose axes have only text.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	style := textStyle(inkMuted)
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle.Font, a.Label.TextStyle.Color, a.Label.Padding = style.Font, inkText, 6
		a.Tick.Label.Font, a.Tick.Label.Color = style.Font, style.Color
		a.Width, a.Tick.Length, a.Padding = 0, 0, 4
	}
	return p
}

// axis is the scale of one direction of a chart.
type axis struct {
	label    string
	min, max float64
	log      bool
	// step is the least distance between ticks: 1 on an axis that counts.
	step float64
	// format writes a tick. Nil means a plain number.
	format func(float64) string
	// ticks, unless nil, replaces the round numbers.
	ticks []plot.Tick
}

// spanning returns the axis with a range that holds the values, and some room.
func (a axis) spanning(values ...float64) axis {
	a.min, a.max = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		a.min, a.max = min(a.min, value), max(a.max, value)
	}
	if a.log {
		a.min, a.max = a.min/1.4, a.max*1.4
		return a
	}
	room := 0.07 * (a.max - a.min)
	if room == 0 {
		room = max(a.step, 0.01*math.Abs(a.max), 1e-3)
	}
	a.min, a.max = a.min-room, a.max+room
	return a
}

func (a axis) apply(to *plot.Axis) {
	to.Min, to.Max = a.min, a.max
	if a.log {
		to.Scale = plot.LogScale{}
	}
	ticks := a.ticks
	if ticks == nil {
		format := a.format
		if format == nil {
			format = shortNumber
		}
		for _, value := range a.roundNumbers() {
			ticks = append(ticks, plot.Tick{Value: value, Label: format(value)})
		}
	}
	to.Tick.Marker = plot.ConstantTicks(ticks)
}

// mostTicks is how many labels fit along an axis.
const mostTicks = 6

func (a axis) roundNumbers() (values []float64) {
	if a.log {
		for _, multiples := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
			values = nil
			for power := math.Floor(math.Log10(a.min)); power <= math.Log10(a.max); power++ {
				for _, multiple := range multiples {
					if value := multiple * math.Pow(10, power); value >= a.min && value <= a.max {
						values = append(values, value)
					}
				}
			}
			if len(values) <= mostTicks {
				break
			}
		}
		return values
	}
	step := roundUp(max(a.step, (a.max-a.min)/mostTicks))
	// Counting the ticks ends the loop even where a step is lost in rounding.
	for i, first := 0.0, math.Ceil(a.min/step); i <= mostTicks && (first+i)*step <= a.max; i++ {
		values = append(values, (first+i)*step)
	}
	return values
}

// roundUp returns the first of 1, 2 and 5 times a power of ten that reaches x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= x {
			return multiple * power
		}
	}
	return 10 * power
}

// shortNumber writes a round number in few characters, such as 0.3 or 20k.
func shortNumber(x float64) string {
	suffix := ""
	switch size := math.Abs(x); {
	case size >= 1e6:
		x, suffix = x/1e6, "M"
	case size >= 1e3:
		x, suffix = x/1e3, "k"
	}
	return plainNumber(x) + suffix
}

// plainNumber writes up to seven digits of x, without an exponent.
func plainNumber(x float64) string {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 7, 64), 64)
	return strings.Replace(strconv.FormatFloat(x+0, 'f', -1, 64), "-", "−", 1)
}

func percentTick(share float64) string { return plainNumber(100*share) + "%" }
