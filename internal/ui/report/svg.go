package report

import (
	"fmt"
	"html"
	"html/template"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// ink is a colour by its class in the style sheet, which has a light and a dark
// value for each.
type ink string

const (
	inkText    ink = "text"
	inkMuted   ink = "muted"
	inkGrid    ink = "grid"
	inkOwn     ink = "own"
	inkOwnWash ink = "own wash"
	inkRival   ink = "rival"
	inkGood    ink = "good"
	inkBad     ink = "bad"
)

// RGBA makes an ink a color.Color.
func (ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

// svgCanvas is a vg.Canvas that writes SVG for a page. Unlike gonum's own, it
// leaves colours to the style sheet, so one drawing serves light and dark.
type svgCanvas struct {
	height vg.Length
	body   strings.Builder
	pen    pen
	saved  []pen
	// Fills of one ink wait here and become one path, which keeps heat maps small.
	fills   map[ink]*strings.Builder
	pending []ink
}

// pen is the state that Push saves.
type pen struct {
	ink    ink
	width  vg.Length
	dashes []vg.Length
	// origin and turn, in radians, place the coordinates.
	origin vg.Point
	turn   float64
}

// drawSVG returns an image of that size, described for those who cannot see it.
func drawSVG(width, height vg.Length, description string, paint func(draw.Canvas)) template.HTML {
	c := &svgCanvas{height: height, pen: pen{ink: inkText, width: 1}, fills: map[ink]*strings.Builder{}}
	// The margin keeps strokes and glyphs at the edge whole.
	paint(draw.Crop(draw.NewCanvas(c, width, height), 2, -8, 2, -4))
	c.flush()
	return template.HTML(fmt.Sprintf(`<svg viewBox="0 0 %s %s" role="img" aria-label="%s">%s</svg>`,
		length(width), length(height), html.EscapeString(description), &c.body))
}

func length(l vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(l)*10)/10+0, 'f', -1, 64)
}

// place turns a point into SVG's coordinates, in which y runs downwards.
func (c *svgCanvas) place(p vg.Point) (x, y string) {
	p = c.absolute(p)
	return length(p.X), length(c.height - p.Y)
}

func (c *svgCanvas) absolute(p vg.Point) vg.Point {
	sin, cos := math.Sincos(c.pen.turn)
	return c.pen.origin.Add(vg.Point{
		X: p.X*vg.Length(cos) - p.Y*vg.Length(sin), Y: p.X*vg.Length(sin) + p.Y*vg.Length(cos),
	})
}

func (c *svgCanvas) SetLineWidth(width vg.Length)                { c.pen.width = width }
func (c *svgCanvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.pen.dashes = dashes }
func (c *svgCanvas) SetColor(colour color.Color)                 { c.pen.ink, _ = colour.(ink) }
func (c *svgCanvas) Rotate(radians float64)                      { c.pen.turn += radians }
func (c *svgCanvas) Translate(by vg.Point)                       { c.pen.origin = c.absolute(by) }
func (c *svgCanvas) Push()                                       { c.saved = append(c.saved, c.pen) }
func (c *svgCanvas) Pop() {
	c.pen, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1]
}

// Only gonum's raster plots scale or draw images, and reports use none.
func (*svgCanvas) Scale(_, _ float64)                  { panic("report: a plot scales its canvas") }
func (*svgCanvas) DrawImage(vg.Rectangle, image.Image) { panic("report: a plot draws an image") }

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.pen.width <= 0 || len(path) == 0 {
		return
	}
	c.flush()
	fmt.Fprintf(&c.body, `<path class="line %s" stroke-width="%s"`, c.pen.ink, length(c.pen.width))
	if dashes := c.pen.dashes; len(dashes) > 1 {
		fmt.Fprintf(&c.body, ` stroke-dasharray="%s %s"`, length(dashes[0]), length(dashes[1]))
	}
	fmt.Fprintf(&c.body, ` d="%s"/>`, c.pathData(path))
}

func (c *svgCanvas) Fill(path vg.Path) {
	data := c.fills[c.pen.ink]
	if data == nil {
		data = new(strings.Builder)
		c.fills[c.pen.ink], c.pending = data, append(c.pending, c.pen.ink)
	}
	data.WriteString(c.pathData(path))
}

func (c *svgCanvas) flush() {
	for _, ink := range c.pending {
		fmt.Fprintf(&c.body, `<path class="%s" d="%s"/>`, ink, c.fills[ink])
	}
	clear(c.fills)
	c.pending = nil
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.flush()
	x, y := c.place(at)
	fmt.Fprintf(&c.body, `<text class="%s" x="%s" y="%s" font-size="%s"`, c.pen.ink, x, y, length(face.Font.Size))
	// The browser fits the text to the room that was laid out for it, whatever font it has.
	fmt.Fprintf(&c.body, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, length(face.Width(text)))
	if c.pen.turn != 0 {
		fmt.Fprintf(&c.body, ` transform="rotate(%.0f %s %s)"`, -c.pen.turn*180/math.Pi, x, y)
	}
	fmt.Fprintf(&c.body, `>%s</text>`, html.EscapeString(text))
}

// pathData draws an arc as a whole circle, the only one that plots here use.
func (c *svgCanvas) pathData(path vg.Path) string {
	var data strings.Builder
	var lastX, lastY string
	for _, part := range path {
		x, y := c.place(part.Pos)
		switch {
		case part.Type == vg.CloseComp:
			data.WriteString("Z")
		case part.Type == vg.MoveComp:
			fmt.Fprintf(&data, "M%s %s", x, y)
		case part.Type == vg.ArcComp:
			radius, diameter := length(part.Radius), length(2*part.Radius)
			fmt.Fprintf(&data, "a%[1]s %[1]s 0 1 0 -%[2]s 0a%[1]s %[1]s 0 1 0 %[2]s 0", radius, diameter)
		case y == lastY:
			data.WriteString("H" + x)
		case x == lastX:
			data.WriteString("V" + y)
		default:
			fmt.Fprintf(&data, "L%s %s", x, y)
		}
		lastX, lastY = x, y
	}
	return data.String()
}
