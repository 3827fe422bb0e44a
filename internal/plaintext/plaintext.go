// Package plaintext turns text, as editors and other programs save it, into
// UTF-8 with "\n" at the ends of lines.
package plaintext

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	blockSize  = 64 << 10
	sniffBytes = 512
	byteOrder  = "\ufeff"
	dosEnd     = "\x1a"
)

// NewReader reads UTF-8, UTF-16, UTF-32, Shift_JIS or Latin-1 (Windows-1252),
// which it tells from the content. It drops byte-order marks, and turns CRLF and
// CR into LF. Binary data is an error.
//
// Each line that is valid UTF-8 is taken as such, because collections of games
// are often joined from files in several encodings.
func NewReader(source io.Reader) io.Reader { return &reader{source: source} }

type reader struct {
	source io.Reader
	blocks *bufio.Reader
	legacy *encoding.Decoder // chosen at the first line that is not UTF-8
	// afterCR is set when a block ends in what may be half of a CRLF.
	afterCR bool
	ready   []byte
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	if r.blocks == nil && r.err == nil {
		r.blocks, r.err = unwiden(r.source)
	}
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.fill()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// fill converts the next block. Blocks have a fixed size, so the result does not
// depend on how the source happens to deliver its bytes.
func (r *reader) fill() {
	var block []byte
	if block, r.err = r.blocks.Peek(blockSize); r.err == nil {
		block = block[:cutPoint(block)]
	}
	_, _ = r.blocks.Discard(len(block))
	if errors.Is(r.err, io.EOF) {
		block = bytes.TrimRight(block, dosEnd)
	}
	if r.afterCR {
		block = bytes.TrimPrefix(block, []byte("\n"))
	}
	r.afterCR = bytes.HasSuffix(block, []byte("\r"))
	block = replace(replace(block, "\r\n", "\n"), "\r", "\n")
	if !utf8.Valid(block) {
		block = r.decodeLegacy(block)
	}
	r.ready = replace(block, byteOrder, "")
}

func replace(block []byte, old, replacement string) []byte {
	if !bytes.Contains(block, []byte(old)) {
		return block
	}
	return bytes.ReplaceAll(block, []byte(old), []byte(replacement))
}

// cutPoint returns where to end a full block without splitting a character.
func cutPoint(block []byte) int {
	// These bytes are never part of a longer character in any of the encodings.
	for _, marks := range []string{"\r\n", " \t,"} {
		if i := bytes.LastIndexAny(block, marks); i >= 0 {
			return i + 1
		}
	}
	for i := len(block) - 1; i >= len(block)-utf8.UTFMax; i-- {
		if utf8.RuneStart(block[i]) {
			return i
		}
	}
	return len(block)
}

// unwiden decodes UTF-16 and UTF-32, and passes other text through.
func unwiden(source io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReaderSize(source, blockSize)
	head, err := buffered.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// Without a byte-order mark, UTF-16 shows in the zero halves of ASCII.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	var wide encoding.Encoding
	switch starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }; {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		wide = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[1] > len(head)/8+8*zeros[0]:
		wide = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros[0] > len(head)/8+8*zeros[1]:
		wide = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case zeros[0]+zeros[1] > 0:
		return nil, errors.New("it holds binary data, not text")
	default:
		return buffered, nil
	}
	return bufio.NewReaderSize(wide.NewDecoder().Reader(buffered), blockSize), nil
}

func (r *reader) decodeLegacy(block []byte) []byte {
	if r.legacy == nil {
		r.legacy = guessLegacy(block).NewDecoder()
	}
	decoded := make([]byte, 0, 2*len(block))
	for line := range bytes.Lines(block) {
		if !utf8.Valid(line) {
			// A decoder replaces what it cannot read, and never fails.
			line, _ = r.legacy.Bytes(bytes.TrimPrefix(line, []byte(byteOrder)))
		}
		decoded = append(decoded, line...)
	}
	return decoded
}

// guessLegacy tells Shift_JIS from Latin-1. Many an accented letter, with the
// letter after it, is also a valid kanji; but such a kanji sits inside a Latin
// word, whereas Japanese comes in runs or stands apart.
func guessLegacy(block []byte) encoding.Encoding {
	decoder := japanese.ShiftJIS.NewDecoder()
	lead := 0 // of Japanese over Latin-1, in characters
	for line := range bytes.Lines(block) {
		if utf8.Valid(line) {
			continue
		}
		decoded, _ := decoder.String(string(line))
		runes := []rune(" " + decoded + " ")
		start := 0
		for i, r := range runes {
			if r >= utf8.RuneSelf {
				continue
			}
			if run := runes[start:i]; len(run) > 0 && looksJapanese(run, runes[start-1], r) {
				lead += len(run)
			} else {
				lead -= len(run)
			}
			start = i + 1
		}
	}
	if lead > 0 {
		return japanese.ShiftJIS
	}
	return charmap.Windows1252
}

func looksJapanese(run []rune, before, after rune) bool {
	for _, r := range run {
		// Signs such as ½ and « read as half-width kana.
		if halfWidth := r >= '｡' && r <= 'ﾟ'; r == utf8.RuneError || halfWidth && len(run) == 1 {
			return false
		}
	}
	isLetter := func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
	return len(run) >= 3 || !isLetter(before) && !isLetter(after)
}
