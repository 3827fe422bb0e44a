// Package report renders the results of runs, trainings, matches and tunings as
// HTML pages that hold their own plots, run no script and request nothing.
package report

import (
	_ "embed" // for the page's template and style
	"fmt"
	"html/template"
	"io"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// Page is a report.
type Page struct {
	// kind heads the page, such as "Match".
	kind string
	// subject tells reports in one folder apart, and is part of a file's name.
	subject string
	// verdict, advice and tone are an answer's.
	verdict, advice string
	tone            ink
	// summary adds to the verdict, and warnings say why to doubt it.
	summary  string
	warnings []string
	tiles    []tile
	sections []section
	// facts add to the origin.
	facts []Fact
}

// tile is a headline figure.
type tile struct{ Name, Value, Note string }

type section struct {
	Title, Text string
	Tables      []table
	// Key explains the figures' colours, and Lead heads them.
	Key     template.HTML
	Lead    string
	Figures []figure
	// Beside, unless nil, fills the gap after an odd number of figures.
	Beside *table
	Folds  []fold
	// Ragged figures differ much in height, so they flow in columns.
	Ragged bool
}

// fold holds figures that stay out of the way until they are asked for.
type fold struct {
	Title   string
	Figures []figure
}

type figure struct {
	Title, Caption string
	drawing        drawing
}

// SVG draws the figure.
func (f figure) SVG() template.HTML { return f.drawing.svg(f.Title + ". " + f.Caption) }

// table has names in its first column, and numbers in the others.
type table struct {
	Caption string
	Head    []string
	Rows    [][]string
}

func newTable(caption string, head ...string) table { return table{Caption: caption, Head: head} }

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Write writes the page as HTML.
func (p *Page) Write(w io.Writer, origin Origin) error {
	// Parsing here keeps it out of the start-up of an engine.
	layout, err := template.New("page").Parse(pageTemplate)
	if err == nil {
		err = layout.Execute(w, map[string]any{
			"Mark": p.mark(), "Style": template.CSS(pageStyle), "Kind": p.kind, "Game": origin.Game,
			"Verdict": p.verdict, "Advice": p.advice, "Tone": p.tone, "Summary": p.summary, "Warnings": p.warnings,
			"Tiles": p.tiles, "Sections": p.sections,
			"Command": origin.commandLine(), "Facts": origin.facts(), "ModelFacts": p.facts,
		})
	}
	if err != nil {
		return fmt.Errorf("render the report: %w", err)
	}
	return nil
}
