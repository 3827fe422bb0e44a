package chess

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/sentei/sentei/games/chess/internal/pgn"
	"github.com/sentei/sentei/internal/file/lines"
)

// csvRow is the text of a row, and the line on which it starts.
type csvRow struct {
	text    string
	line    int
	tooLong bool
}

// csvRows streams the rows of a table of positions, from firstLine on. A quoted
// cell goes on over line breaks, but not into a line with a FEN: a csv.Reader
// would let one lost quote swallow the rest of the file.
func csvRows(source io.Reader, firstLine int) iter.Seq2[csvRow, error] {
	return func(yield func(csvRow, error) bool) {
		reader := bufio.NewReader(source)
		var open []byte
		opened := 0 // the line on which the open row starts
		for number, atEnd := 1, false; !atEnd; number++ {
			line, err := lines.Read(reader, pgn.MaxLine)
			if atEnd = errors.Is(err, io.EOF); err != nil && !atEnd {
				yield(csvRow{}, err)
				return
			}
			if number < firstLine {
				continue
			}
			if len(open) > 0 && (bytes.Count(line, []byte("/")) >= 7 || len(open)+len(line) > pgn.MaxLine) {
				if !yield(csvRow{text: string(open), line: opened}, nil) {
					return
				}
				open = open[:0]
			}
			wasOpen, tooLong := len(open) > 0, len(line) > pgn.MaxLine
			if !wasOpen {
				opened = number
			}
			open = append(open, bytes.TrimPrefix(line, []byte("\ufeff"))...)
			if oddQuotes := bytes.Count(line, []byte(`"`))%2 == 1; oddQuotes != wasOpen && !atEnd && !tooLong {
				continue
			}
			if !yield(csvRow{string(open), opened, tooLong}, nil) {
				return
			}
			open = open[:0]
		}
	}
}
