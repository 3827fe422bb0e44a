// Package samplecsv reads the samples that another engine prints as CSV, and
// sorts their values into bins. docs/own-engine.md describes the format.
package samplecsv

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/sentei/sentei/internal/file/lines"
	"github.com/sentei/sentei/internal/file/plaintext"
)

// The columns that are not features.
const (
	LabelColumn  = "label"
	WeightColumn = "weight"
	CostColumn   = "cost"
	GroupColumn  = "group"
	// NodeColumn is one only for an ordering, or if Options.Node names it.
	NodeColumn = "node"
	// FirstColumn is the kit's name for Options.First.
	FirstColumn = "first"
)

const maxLine = 64 << 10

// Table gathers the rows of one or more files. Bins depend on all of them, so
// it keeps every cell, as four bytes and one copy of each distinct text.
type Table struct {
	options Options
	files   []string
	// starts holds the first row of each file.
	starts  []int
	columns []*column
	rows    int
	// semicolons marks a file from a place where a dot may group thousands.
	semicolons bool
	warnings   []string
}

// NewTable returns an empty table.
func NewTable(o Options) *Table {
	o.Categorical, o.Ignore, o.Rule = names(o.Categorical), names(o.Ignore), Name(o.Rule)
	if o.Node, o.First = Name(o.Node), Name(o.First); o.Ordering {
		o.Node = cmp.Or(o.Node, NodeColumn)
	}
	return &Table{options: o}
}

// Read adds the rows of a file. The name is for messages.
// After an error the table is of no use.
func (t *Table) Read(name string, file io.Reader) error {
	scanner := bufio.NewScanner(plaintext.NewReader(file, charmap.Windows1252))
	scanner.Buffer(nil, maxLine)
	t.files, t.starts = append(t.files, name), append(t.starts, t.rows)
	at := place{file: name}
	var h *header
	var cells []string
	for scanner.Scan() {
		at.line++
		line := scanner.Text()
		var err error
		switch {
		case h != nil:
			cells, err = t.addLine(h, line, cells[:0], at)
		case at.line > maxTitleLines:
			return errNoHeader
		default:
			if h = findHeader(line); h != nil {
				err = t.adopt(h)
			}
		}
		// A failed read ends in half a line, which is not the cause.
		if err != nil && scanner.Err() == nil {
			return fmt.Errorf("line %d: %w", at.line, err)
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d is longer than %d KiB", at.line+1, maxLine>>10)
	case err != nil:
		return err
	case at.line == 0:
		return errors.New("the file is empty")
	case h == nil:
		return errNoHeader
	}
	return nil
}

// adopt joins a file's columns to the table's, by name.
func (t *Table) adopt(h *header) error {
	if err := h.check(); err != nil {
		return err
	}
	first := t.columns == nil
	if first {
		if err := t.options.checkNames(h.names); err != nil {
			return err
		}
	}
	t.semicolons = t.semicolons || h.separator == ';'
	h.columns = make([]*column, len(h.names))
	for i, name := range h.names {
		if name == "" || slices.Contains(t.options.Ignore, name) {
			continue
		}
		if first {
			t.columns = append(t.columns, &column{name: name, codes: make(map[string]uint32)})
		}
		if h.columns[i] = t.column(name); h.columns[i] == nil {
			return fmt.Errorf("there is a column %q, which the first file lacks", name)
		}
	}
	for _, c := range t.columns {
		if !slices.Contains(h.columns, c) {
			return fmt.Errorf("the first file's column %q is missing", c.name)
		}
	}
	return nil
}

// spreadsheetError is a first cell such as #N/A, #¡DIV/0! or ####, in any language.
var spreadsheetError = regexp.MustCompile(`^#(#+|¡?\p{Lu}[\p{Lu}/0_.]*[!?]?) *$`)

// isComment tells a comment from a whole row that starts with a spreadsheet's error.
func (h *header) isComment(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return false
	}
	cells, err := lines.AppendCells(nil, line, h.separator)
	return err != nil || len(cells) < len(h.names) || !spreadsheetError.MatchString(cells[0]) ||
		strings.EqualFold(cells[0][1:], h.names[0])
}

// addLine returns the cells, for their memory to be used again.
func (t *Table) addLine(h *header, line string, cells []string, at place) ([]string, error) {
	if h.isComment(line) {
		return cells, nil
	}
	cells, err := lines.AppendCells(cells, line, h.separator)
	if err != nil || allEmpty(cells) {
		return cells, err
	}
	// An engine that appends to a file prints the header each time it starts.
	if h.label < len(cells) && strings.EqualFold(cells[h.label], LabelColumn) {
		if !slices.Equal(lines.TrimEmpty(names(cells)), h.names) {
			err = errors.New("a second header names other columns than the first")
		}
		return cells, err
	}
	if len(cells) < len(h.names) || !allEmpty(cells[len(h.names):]) {
		return cells, fmt.Errorf("it has %d cells, where the header has %d", len(cells), len(h.names))
	}
	unread := strings.Contains(line, "\ufffd")
	for i, c := range h.columns {
		// Different categories may have become the same.
		if c != nil && unread && strings.Contains(cells[i], "\ufffd") {
			return cells, fmt.Errorf("column %q has a character that could not be read; save the file as UTF-8", c.name)
		}
		if c != nil {
			c.add(cells[i], at)
		} else if h.names[i] == "" && cells[i] != "" && !h.warned {
			h.warned = true
			t.warnf("column %d of %s has no name, and is left out", i+1, at.file)
		}
	}
	t.rows++
	return cells, nil
}

// column returns the column of that name, or nil.
func (t *Table) column(name string) *column {
	if i := slices.IndexFunc(t.columns, func(c *column) bool { return c.name == name }); i >= 0 {
		return t.columns[i]
	}
	return nil
}

func (t *Table) warnf(format string, args ...any) {
	t.warnings = append(t.warnings, fmt.Sprintf(format, args...))
}
