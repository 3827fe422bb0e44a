// Package lines reads the lines of users' files in bounded memory, and splits
// those of a table into cells.
package lines

import (
	"bufio"
	"encoding/csv"
	"errors"
	"strings"
)

// Read consumes a whole line, and returns it with its line break. Of a line over
// the limit it keeps little more than the limit. The bytes are valid until the
// next read, and come with io.EOF if the text ends without a line break.
func Read(source *bufio.Reader, limit int) ([]byte, error) {
	var long []byte
	for {
		part, err := source.ReadSlice('\n')
		goesOn := errors.Is(err, bufio.ErrBufferFull)
		if long == nil && !goesOn {
			return part, err
		}
		if len(long) <= limit {
			long = append(long, part...)
		}
		if !goesOn {
			return long, err
		}
	}
}

// Separators are those that spreadsheets and scripts put between cells.
const Separators = ",;\t|"

// AppendCells appends a row's cells, without their quotes or the space around
// them. It takes one row at a time, so a lost quote cannot swallow the next.
func AppendCells(cells []string, row string, separator rune) ([]string, error) {
	if !strings.Contains(row, `"`) {
		for cell := range strings.SplitSeq(row, string(separator)) {
			cells = append(cells, strings.TrimSpace(cell))
		}
		return cells, nil
	}
	quoted := csv.NewReader(strings.NewReader(strings.TrimRight(row, " \r\n")))
	quoted.Comma, quoted.TrimLeadingSpace = separator, separator != '\t'
	read, err := quoted.Read()
	if err != nil {
		return cells, errors.New("a quote is out of place, or is not closed")
	}
	for _, cell := range read {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return cells, nil
}

// TrimEmpty drops the empty cells at the end, which spreadsheets add.
func TrimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
