package journal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
)

// ErrReplaced means that a journal is no longer the one that a Tail began on.
var ErrReplaced = errors.New("the journal has been replaced")

// Tail reads a journal that another process is writing, each line once. The
// zero value stands at the start.
type Tail struct {
	lines       int
	end         int64
	first, last mark
}

// mark is where a line starts, and its checksum.
type mark struct {
	offset int64
	sum    [8]byte
}

func (m mark) holds(file io.ReaderAt) bool {
	var sum [8]byte
	_, err := file.ReadAt(sum[:], m.offset)
	return err == nil && sum == m.sum
}

// Read passes on the lines that have been added since the last call, and leaves
// a half-written one for the next. A record that replay refuses comes again.
func (t *Tail) Read(file io.ReaderAt, header func(Header) error, replay func(record []byte, offset int64) error) error {
	if t.lines > 0 && (!t.first.holds(file) || !t.last.holds(file)) {
		return ErrReplaced
	}
	return t.read(file, FileName, header, replay)
}

func (t *Tail) read(file io.ReaderAt, path string, header func(Header) error, replay func([]byte, int64) error) error {
	reader := readerFrom(file, t.end)
	var line []byte
	for {
		var err error
		if line, err = readLine(reader, line[:0]); err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: line %d: %w", path, t.lines+1, err)
		}
		record, sound := verify(line)
		switch {
		case t.lines == 0:
			if err := readHeader(record, path, header); err != nil {
				return err
			}
			t.first = mark{0, [8]byte(line)}
		case !sound && (errors.Is(err, io.EOF) || atEnd(reader)):
			return nil
		case !sound:
			return fmt.Errorf("%s: line %d is damaged and more follow it; restore the file, or keep only its first "+
				"%d lines to go on from there",
				path, t.lines+1, t.lines)
		default:
			if err := replay(record, t.end); err != nil {
				return fmt.Errorf("%s: line %d: %w", path, t.lines+1, err)
			}
		}
		t.last = mark{t.end, [8]byte(line)}
		t.lines, t.end = t.lines+1, t.end+int64(len(line))
	}
}

// RecordAt returns the record at an offset that a Tail has reported.
func RecordAt(file io.ReaderAt, offset int64) ([]byte, error) {
	line, err := readLine(readerFrom(file, offset), nil)
	record, sound := verify(line)
	if !sound {
		return nil, errors.Join(ErrReplaced, err)
	}
	return record, nil
}

func readerFrom(file io.ReaderAt, offset int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(file, offset, math.MaxInt64-offset), 1<<16)
}
