package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/internal/file/lines"
)

// MaxLine bounds the length of a line, in bytes.
const MaxLine = 4 << 20

var errLongLine = fmt.Errorf("the line is longer than %d MiB", MaxLine>>20)

// scanner splits text at LF, CRLF or CR, in bounded memory.
type scanner struct {
	source *bufio.Reader
	// rest is what has not been consumed of the current line.
	rest   string
	number int
	// tooLong means that the current line was dropped.
	tooLong bool
	// queued is what follows a lone CR, up to the next LF.
	queued string
	// err is io.EOF or the source's failure, once there is no more to read.
	err error
}

// advance moves to the next line, and reports whether there is one.
func (l *scanner) advance() bool {
	text := l.queued
	l.rest, l.tooLong = "", false
	if text == "" {
		if l.err != nil {
			return false
		}
		var line []byte
		if line, l.err = lines.Read(l.source, MaxLine); len(line) > MaxLine {
			l.tooLong, line = true, nil
		}
		// A line that a failure cut short would read as a different one.
		if l.failure() != nil || len(line) == 0 && !l.tooLong {
			return false
		}
		for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
			line = line[:len(line)-1]
		}
		text = string(line)
	}
	l.number++
	l.rest, l.queued, _ = strings.Cut(text, "\r")
	// Joining files leaves byte order marks in the middle.
	l.rest = strings.TrimPrefix(l.rest, "\ufeff")
	return true
}

// lookAhead returns the rest of the line and up to size bytes more, which it does
// not consume, and whether that is all the text.
func (l *scanner) lookAhead(size int) (text string, whole bool) {
	var more []byte
	if l.err == nil {
		more, _ = l.source.Peek(size)
	}
	return l.rest + "\n" + l.queued[:min(len(l.queued), size)] + "\n" + string(more), len(more)+len(l.queued) < size
}

func (l *scanner) failure() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	return l.err
}

// skipSpace drops blanks and control characters, and reports whether any of the
// line is left.
func (l *scanner) skipSpace() bool {
	i := 0
	for i < len(l.rest) && l.rest[i] <= ' ' {
		i++
	}
	l.rest = l.rest[i:]
	return l.rest != ""
}
