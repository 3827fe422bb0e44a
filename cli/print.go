package cli

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/sentei/sentei/internal/ui/progress"
)

// print writes a result to standard output: value as one line of JSON under
// --json, and otherwise what text writes. Writes to w cannot fail, and control
// characters in them are made harmless.
func (a *app) print(value any, text func(w io.Writer)) error {
	var raw strings.Builder
	var output string
	if a.json {
		if err := writeJSON(&raw, value); err != nil {
			return err
		}
		output = a.config.withChanges(withList(raw.String(), "revisions", a.revisions))
	} else {
		// They come first, since scripts read the last line of bench.
		a.config.writeChanges(&raw)
		text(&raw)
		output = harmless(raw.String())
	}
	if a.sharedScreen {
		a.console.Clear()
	}
	if _, err := io.WriteString(a.stdout, output); err != nil {
		return fmt.Errorf("print the result: %w", err)
	}
	return nil
}

// writeLine is Fprintf and a line break, for the writer that print hands out.
func writeLine(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format+"\n", args...)
}

var numericCell = regexp.MustCompile(`^([-+±]?[0-9][-+±0-9.,%x? ]*[a-zµ]{0,2}|-|)$`)

// writeTable writes rows in columns. The first row is the header. Columns of
// numbers are aligned to the right.
func writeTable(w io.Writer, rows [][]string) {
	var widths []int
	var textual []bool
	for i, row := range rows {
		for j, cell := range row {
			if j == len(widths) {
				widths, textual = append(widths, 0), append(textual, false)
			}
			widths[j] = max(widths[j], progress.Columns(oneLine(cell)))
			textual[j] = textual[j] || i > 0 && !numericCell.MatchString(cell)
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cell = oneLine(cell)
			padding := strings.Repeat(" ", widths[j]-progress.Columns(cell))
			if textual[j] {
				cells[j] = cell + padding
			} else {
				cells[j] = padding + cell
			}
		}
		writeLine(w, "%s", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// harmless spells out the characters with which text from a file or an engine
// could drive a terminal. Line breaks and tabs stay.
func harmless(text string) string { return progress.Visible(text, '\n', '\t') }

// oneLine is harmless for text that must also stay on its line.
func oneLine(text string) string { return progress.Visible(text) }

// withList adds a list, unless it is empty, to a line that holds a JSON object.
func withList[T any](line, key string, list []T) string {
	object, isObject := strings.CutSuffix(line, "}\n")
	if len(list) == 0 || !isObject {
		return line
	}
	if object != "{" {
		object += ","
	}
	text, _ := encodeJSON(list) // Text and counts always encode.
	return object + `"` + key + `":` + harmless(strings.TrimSpace(text)) + "}\n"
}
