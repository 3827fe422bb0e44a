package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxLine bounds the length of a line, in bytes.
const MaxLine = 4 << 20

var errLongLine = fmt.Errorf("the line is longer than %d MiB", MaxLine>>20)

// lines splits text at LF, CRLF or CR, in bounded memory.
type lines struct {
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
func (l *lines) advance() bool {
	text := l.queued
	l.rest, l.tooLong = "", false
	if text == "" {
		if l.err != nil {
			return false
		}
		text = l.read()
		// A line that a failure cut short would read as a different one.
		if l.failure() != nil || text == "" && !l.tooLong {
			return false
		}
		text = strings.TrimRight(text, "\r\n")
	}
	l.number++
	l.rest, l.queued, _ = strings.Cut(text, "\r")
	// Joining files leaves byte order marks in the middle.
	l.rest = strings.TrimPrefix(l.rest, "\ufeff")
	return true
}

func (l *lines) read() string {
	var long []byte
	for {
		chunk, err := l.source.ReadSlice('\n')
		l.tooLong = l.tooLong || len(long)+len(chunk) > MaxLine
		if errors.Is(err, bufio.ErrBufferFull) {
			if !l.tooLong {
				long = append(long, chunk...)
			}
			continue
		}
		if l.err = err; l.tooLong {
			return ""
		}
		return string(long) + string(chunk)
	}
}

func (l *lines) failure() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	return l.err
}

// skipSpace drops blanks and control characters, and reports whether any of the
// line is left.
func (l *lines) skipSpace() bool {
	i := 0
	for i < len(l.rest) && l.rest[i] <= ' ' {
		i++
	}
	l.rest = l.rest[i:]
	return l.rest != ""
}
