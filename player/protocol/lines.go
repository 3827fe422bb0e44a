package protocol

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"
)

// maxLine is the longest line that is read whole. The rest of one is dropped.
const maxLine = 32 << 10

// lineReader splits a stream into lines in a fixed buffer.
type lineReader struct {
	buffer     []byte
	start, end int
	overlong   bool // the line in progress has been returned already
	tail       tail
}

// next returns a line without surrounding space, valid until the next call.
// After an error it can be called again, and has lost nothing.
func (r *lineReader) next(read reader) ([]byte, error) {
	if r.buffer == nil {
		r.buffer = make([]byte, maxLine)
	}
	for {
		pending := r.buffer[r.start:r.end]
		if i := bytes.IndexByte(pending, '\n'); i >= 0 {
			r.start += i + 1
			if r.overlong {
				r.overlong = false
				continue
			}
			return bytes.TrimSpace(pending[:i]), nil
		}
		if len(pending) == len(r.buffer) {
			r.start, r.end = 0, 0
			if !r.overlong {
				r.overlong = true
				return bytes.TrimSpace(pending), nil
			}
		} else if r.start > 0 {
			r.start, r.end = 0, copy(r.buffer, pending)
		}
		n, err := read(r.buffer[r.end:])
		if n <= 0 && err != nil {
			return nil, err
		}
		r.tail.add(r.buffer[r.end : r.end+n])
		r.end += n
	}
}

// transcript writes the protocol log. A nil transcript writes nothing.
type transcript struct {
	mutex  sync.Mutex
	writer io.Writer
	label  string
}

// The marks of the three streams in the log.
const (
	markInput  = '>'
	markOutput = '<'
	markErrors = '!'
)

func (t *transcript) record(mark byte, text []byte) {
	if t == nil {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	now := time.Now().Format("15:04:05.000000")
	for line := range bytes.Lines(text) {
		// A log that cannot be written must not decide a game.
		_, _ = fmt.Fprintf(t.writer, "%s %s %c %s\n", now, t.label, mark, bytes.TrimSpace(line))
	}
}
