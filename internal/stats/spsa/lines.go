package spsa

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/file/lines"
)

const wantLine = "want name, int, value, min, max, c_end, r_end (the type may be left out)"

var (
	openBenchColumns = []string{"name", "type", "value", "min", "max", "c_end", "r_end"}
	fishtestColumns  = []string{"name", "value", "min", "max", "c_end", "r_end"}
	// columnTitles holds the other words that a header may use.
	columnTitles = map[string]string{
		"param": "name", "parameter": "name", "option": "name", "start": "value", "default": "value",
		"current": "value", "min_value": "min", "minimum": "min", "max_value": "max", "maximum": "max",
		"step": "c_end", "learning_rate": "r_end",
	}
	isReal = map[string]bool{"int": false, "integer": false, "spin": false, "float": true, "double": true}

	closingComment = regexp.MustCompile(`(\d,?\s+)(#|//).*`)
	firstSeparator = regexp.MustCompile(`\s*[,;|]|\t`)
	grouped        = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// row is a line's cells, and what parts them.
type row struct {
	cells     []string
	separator rune
}

// parseLines reads one parameter a line. Before the first there may be a title, such
// as an engine's greeting, and a header that names the columns. A fault comes with its line.
func (f *File) parseLines() (number int, err error) {
	var header []string
	end := 0
	for line := range strings.Lines(f.content) {
		start := end
		number, end = number+1, end+len(line)
		r, err := splitRow(closingComment.ReplaceAllString(line, "$1"))
		switch {
		case err != nil || len(r.cells) == 0:
		case len(f.values) > 0 || r.holdsNumbers():
			err = f.addRow(r, header, number, start)
		case header == nil:
			header, err = r.header()
		}
		if err != nil {
			return number, err
		}
	}
	return number, nil
}

func splitRow(line string) (r row, err error) {
	found := firstSeparator.FindString(strings.TrimSpace(line))
	if found == "" {
		return row{strings.Fields(line), ' '}, nil
	}
	r.separator = rune(found[len(found)-1])
	r.cells, err = lines.AppendCells(nil, strings.TrimSpace(line), r.separator)
	if r.cells = lines.TrimEmpty(r.cells); len(r.cells) == 1 && strings.ContainsRune(r.cells[0], r.separator) {
		// A spreadsheet has put the whole line into one cell.
		r.cells, err = lines.AppendCells(nil, r.cells[0], r.separator)
	}
	return row{lines.TrimEmpty(r.cells), r.separator}, err
}

// holdsNumbers tells a parameter's line, even a faulty one, from a title or a header.
func (r row) holdsNumbers() bool {
	count := 0
	for _, cell := range r.cells {
		if _, err := parseNumber(cell); err == nil {
			count++
		}
	}
	// A greeting may hold a version and a year.
	return count > 2 || count > 0 && r.separator != ' '
}

// header returns the columns' names, or nil for a title.
func (r row) header() (columns []string, err error) {
	known := 0
	for _, cell := range r.cells {
		title := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(cell))
		columns = append(columns, cmp.Or(columnTitles[title], title))
		if slices.Contains(openBenchColumns, columns[len(columns)-1]) {
			known++
		}
	}
	if known < 3 {
		return nil, nil
	}
	for _, column := range fishtestColumns[:5] {
		if at := slices.Index(columns, column); at < 0 {
			return nil, fmt.Errorf("the header has no column %q; %s", column, wantLine)
		} else if slices.Contains(columns[at+1:], column) {
			return nil, fmt.Errorf("the header has two columns for %q", column)
		}
	}
	return columns, nil
}

// columns returns what each cell means where no header says so.
func (r *row) columns() ([]string, error) {
	if r.separator == '\t' || r.cells[0] == "" {
		// Tabs also line columns up, and a table may start further right.
		r.cells = slices.DeleteFunc(r.cells, func(cell string) bool { return cell == "" })
	}
	if len(r.cells) < len(fishtestColumns) {
		return nil, errors.New(wantLine)
	}
	_, typed := isReal[strings.ToLower(r.cells[len(r.cells)-6])]
	_, secondIsType := isReal[strings.ToLower(r.cells[1])]
	columns := fishtestColumns
	if typed || secondIsType || len(r.cells) == len(openBenchColumns) && r.separator != ' ' {
		columns = openBenchColumns
	}
	if extra := len(r.cells) - len(columns); extra > 0 && r.separator == ' ' {
		r.cells = slices.Concat([]string{strings.Join(r.cells[:extra+1], " ")}, r.cells[extra+1:])
	}
	if len(r.cells) != len(columns) {
		return nil, errors.New(wantLine)
	}
	return columns, nil
}

// addRow takes the row that starts at that offset of the text.
func (f *File) addRow(r row, columns []string, line, offset int) (err error) {
	if columns == nil {
		if columns, err = r.columns(); err != nil {
			return err
		}
	} else if len(r.cells) > len(columns) {
		return fmt.Errorf("it has %d cells, where the header has %d", len(r.cells), len(columns))
	}
	cells := append(r.cells, make([]string, len(columns)-len(r.cells))...)
	p, value := Param{Name: cells[slices.Index(columns, "name")]}, span{}
	numbers := map[string]*float64{"value": &p.Start, "min": &p.Min, "max": &p.Max, "c_end": &p.CEnd, "r_end": &p.REnd}
	for i, column := range columns {
		cell, into, tuning := cells[i], numbers[column], strings.HasSuffix(column, "_end")
		// Only quotes and spaces within a cell can make it differ from its text.
		for _, piece := range strings.FieldsFunc(cell, func(r rune) bool { return r == '"' || r == ' ' }) {
			offset += strings.Index(f.text[offset:], piece) + len(piece)
		}
		if column == "value" {
			value.from, value.to = offset-len(cell), offset
		}
		if column == "type" {
			var known bool
			if p.Real, known = isReal[strings.ToLower(cell)]; !known {
				return fmt.Errorf("the type is %.40q, want int or float", cell)
			}
		}
		if into == nil || tuning && cell == "auto" {
			continue
		}
		value.decimalComma = value.decimalComma || r.separator != ',' && strings.Contains(cell, ",")
		switch *into, err = parseNumber(cell); {
		case err != nil:
			return fmt.Errorf("%s is %.40q, which is not a number", column, cell)
		case grouped.MatchString(cell) && (strings.Contains(cell, ",") || r.separator == ';'):
			return fmt.Errorf("%s is %q, whose mark may group thousands or start a fraction; "+
				"write no grouping, or another digit", column, cell)
		case *into == 0 && tuning:
			return errZero(p.Name, column)
		}
	}
	return f.add(p, line, value)
}

// parseNumber takes a decimal point or comma, and the minus sign of typesetting.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1), 64)
}
