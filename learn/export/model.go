// Package export writes pruning models as source code or JSON, and samples as
// CSV or LIBSVM, for use without Sentei.
package export

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
)

// ModelFormats lists the formats that Model writes.
func ModelFormats() []string { return []string{"c", "rust", "go", "json", "kit"} }

// DefaultName starts the names in C, and names the package in Go.
const DefaultName = "sentei"

// Options says how to write a model.
type Options struct {
	// Format is one of ModelFormats.
	Format string
	// Name replaces DefaultName, so that one program can hold several models.
	Name string
	// Game, if known, supplies the words for the categories of Sentei's own inputs.
	Game *games.Game
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)

// CheckName reports whether a word can be Options.Name.
func CheckName(name string) error {
	if !validName.MatchString(name) || slices.Contains(keywords, name) {
		return fmt.Errorf("the name %q must be lower-case letters, digits and single underscores, "+
			"start with a letter and be no keyword", name)
	}
	return nil
}

//go:embed *.tmpl
var templates embed.FS

// Model writes a model's bins, tables and thresholds. The code decides exactly
// as the model does.
func Model(w io.Writer, model *pruning.Model, o Options) error {
	o.Name, o.Game = cmp.Or(o.Name, DefaultName), cmp.Or(o.Game, &games.Game{})
	if !slices.Contains(ModelFormats(), o.Format) {
		return fmt.Errorf("unknown format %q for a model", o.Format)
	}
	if err := cmp.Or(CheckName(o.Name), model.Check()); err != nil {
		return err
	}
	if o.Format == "kit" {
		data, err := kit.Pack(model)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	p, err := newProgram(model, o)
	if err != nil {
		return err
	}
	if o.Format == "json" {
		return writeJSON(w, model, p)
	}
	language, err := template.New(o.Format+".tmpl").Funcs(template.FuncMap{
		"upper": strings.ToUpper, "camel": camel, "list": list,
	}).ParseFS(templates, o.Format+".tmpl")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := language.Execute(&text, p); err != nil {
		return err
	}
	code := text.Bytes()
	if o.Format == "go" {
		if code, err = format.Source(code); err != nil {
			return err
		}
	}
	_, err = w.Write(code)
	return err
}

// list lays out the elements of an array on indented lines.
func list(elements []string) string {
	const width = 100
	var text strings.Builder
	column := width
	for _, element := range elements {
		if column+len(element) >= width {
			text.WriteString("\n   ")
			column = 3
		}
		text.WriteString(" " + element + ",")
		column += len(element) + 2
	}
	return text.String() + "\n"
}
