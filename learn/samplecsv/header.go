package samplecsv

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sentei/sentei/internal/file/lines"
)

const (
	// maxTitleLines is how many lines may come before the header.
	maxTitleLines = 100
	maxColumns    = 250
)

var errNoHeader = fmt.Errorf("it is neither a Sentei sample file nor a sample CSV: "+
	"none of its first %d lines is a header with a column %q and another", maxTitleLines, LabelColumn)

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
	for _, separator := range lines.Separators {
		cells, err := lines.AppendCells(nil, line, separator)
		h := &header{separator: separator, names: lines.TrimEmpty(names(cells))}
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

func allEmpty(cells []string) bool { return len(lines.TrimEmpty(cells)) == 0 }
