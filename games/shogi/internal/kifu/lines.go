package kifu

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/sentei/sentei/internal/file/lines"
)

// Line is a line of text without the space around it.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// Err is set, and Text is empty, if the line is longer than MaxLine.
	Err error
}

// Lines streams the lines of r that are not blank. It ends with an error if r fails.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		reader := bufio.NewReader(r)
		for number := 1; ; number++ {
			text, err := lines.Read(reader, MaxLine)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Line{}, fmt.Errorf("reading line %d: %w", number, err))
				return
			}
			line := Line{Number: number}
			if len(text) > MaxLine {
				line.Err = fmt.Errorf("the line is longer than %d bytes", MaxLine)
			} else {
				// Files that have been joined have a byte order mark at each joint.
				line.Text = strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))
			}
			if (line.Text != "" || line.Err != nil) && !yield(line, nil) || err != nil {
				return
			}
		}
	}
}
