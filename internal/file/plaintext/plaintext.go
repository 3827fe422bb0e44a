// Package plaintext turns text, as editors and other programs save it, into
// UTF-8 with "\n" at the ends of lines.
package plaintext

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blockSize = 64 << 10

// ErrBinary is the fault of a file with a zero byte near its start.
var ErrBinary = errors.New("it holds binary data, or text in UTF-32 or in UTF-16 without a byte-order mark; " +
	"save text as UTF-8")

// NewReader reads UTF-8, or UTF-16 with a byte-order mark. A line that is not
// UTF-8 is in the format's legacy encoding, or is an error if that is nil: it goes
// by lines because collections of games are joined from many files. Marks are
// dropped, and CRLF and CR become LF.
func NewReader(source io.Reader, legacy encoding.Encoding) io.Reader {
	marked := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	return &reader{source: bufio.NewReaderSize(marked, blockSize), legacy: legacy}
}

type reader struct {
	source *bufio.Reader
	legacy encoding.Encoding
	lines  int
	ready  []byte
	err    error
}

func (r *reader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.ready, r.err = r.next()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

func (r *reader) next() ([]byte, error) {
	block, err := r.source.Peek(blockSize)
	if err == nil {
		block = block[:cutPoint(block)]
	}
	_, _ = r.source.Discard(len(block))
	if r.lines == 0 && bytes.IndexByte(block[:min(len(block), 512)], 0) >= 0 {
		return nil, ErrBinary
	}
	if errors.Is(err, io.EOF) {
		block = bytes.TrimRight(block, "\x1a") // DOS's end of file
	}
	block = replace(replace(replace(block, "\r\n", "\n"), "\r", "\n"), "\ufeff", "")
	if utf8.Valid(block) {
		r.lines += bytes.Count(block, []byte("\n"))
		return block, err
	}
	var decoded []byte
	for line := range bytes.Lines(block) {
		if !utf8.Valid(line) {
			if r.legacy == nil {
				return decoded, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", r.lines+1)
			}
			// A decoder replaces what it cannot read, and never fails.
			line, _ = r.legacy.NewDecoder().Bytes(line)
		}
		r.lines++
		decoded = append(decoded, line...)
	}
	return decoded, err
}

// replace copies nothing in the usual case.
func replace(block []byte, old, replacement string) []byte {
	if !bytes.Contains(block, []byte(old)) {
		return block
	}
	return bytes.ReplaceAll(block, []byte(old), []byte(replacement))
}

// cutPoint returns where to end a full block, splitting no character and no CRLF.
func cutPoint(block []byte) int {
	last := len(block) - 1
	for _, marks := range []string{"\n", "\r \t,"} {
		if i := bytes.LastIndexAny(block[:last], marks); i >= 0 && (block[i] != '\r' || block[i+1] != '\n') {
			return i + 1
		}
	}
	for last > len(block)-utf8.UTFMax && (!utf8.RuneStart(block[last]) || block[last] == '\n') {
		last--
	}
	return last
}
