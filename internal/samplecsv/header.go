package samplecsv

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxTitleLines is how many lines may come before the header.
	maxTitleLines = 100
	maxColumns    = 250
)

var errNoHeader = fmt.Errorf("it is neither a Sentei sample file nor a sample CSV: none of its first %d lines is a header with a column %q and another",
	maxTitleLines, LabelColumn)

// header is the row that names a file's columns.
type header struct {
	separator rune
	names     []string
	// label is the number of the label's column.
	label int
	// columns holds nil for those that are left out.
	columns []*column
	warned  bool
}

// findHeader returns nil for any other line, such as a title.
func findHeader(line string) *header {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	for _, separator := range ",;\t|" {
		cells, err := split(line, separator, nil)
		h := &header{separator: separator, names: trimEmpty(names(cells))}
		if h.label = slices.Index(h.names, LabelColumn); err == nil && h.label >= 0 && len(h.names) > 1 {
			return h
		}
	}
	return nil
}

func (h *header) check() error {
	if len(h.names) > maxColumns {
		return fmt.Errorf("the header has %d columns, where %d are possible", len(h.names), maxColumns)
	}
	for i, name := range h.names {
		if name != "" && slices.Contains(h.names[:i], name) {
			return fmt.Errorf("the header names the column %q twice", name)
		}
	}
	return nil
}

// Name returns the name of the input that a column's title stands for: its
// words in lower case, joined by underscores.
func Name(title string) string {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), between), "_")
}

func names(titles []string) []string {
	all := make([]string, len(titles))
	for i, title := range titles {
		all[i] = Name(title)
	}
	return all
}

// split appends a line's cells, trimmed. It takes one line at a time, so that
// a lost quote cannot swallow the rows after it.
func split(line string, separator rune, cells []string) ([]string, error) {
	if !strings.Contains(line, `"`) {
		for cell := range strings.SplitSeq(line, string(separator)) {
			cells = append(cells, strings.TrimSpace(cell))
		}
		return cells, nil
	}
	quoted := csv.NewReader(strings.NewReader(strings.TrimRight(line, " ")))
	quoted.Comma, quoted.TrimLeadingSpace = separator, separator != '\t'
	row, err := quoted.Read()
	if err != nil {
		return cells, errors.New("a quote is out of place, or is not closed on its line")
	}
	for _, cell := range row {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return cells, nil
}

// trimEmpty drops the empty cells at the end, which spreadsheets add.
func trimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func allEmpty(cells []string) bool { return len(trimEmpty(cells)) == 0 }
