package journal

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"
)

// LongestLine is in bytes. It keeps a file that is no journal from filling the memory.
const LongestLine = 64 << 20

// ErrTooLong means that a record does not fit in LongestLine.
var ErrTooLong = errors.New("it is too long for a record")

// Read passes the header and then each record of a folder's journal to the
// callbacks, either of which may be nil. It changes nothing and takes no lock,
// so it works while the run goes on. If there is no journal, the error is
// fs.ErrNotExist.
func Read(dir string, header func(Header) error, replay func(record []byte) error) error {
	path := filepath.Join(dir, FileName)
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	_, err = scan(f, path, header, replay)
	return err
}

// scan reads a whole journal and returns the length of its sound part.
func scan(file io.ReaderAt, path string, header func(Header) error, replay func([]byte) error) (int64, error) {
	var t Tail
	err := t.read(file, path, header, func(record []byte, _ int64) error {
		if replay == nil {
			return nil
		}
		return replay(record)
	})
	return t.end, err
}

func readHeader(record []byte, path string, accept func(Header) error) error {
	// The version comes first, since a newer header may have another shape.
	var format struct {
		Format  string
		Version int
	}
	var stored Header
	if json.Unmarshal(record, &format) == nil && format.Format == formatName && format.Version > version {
		return fmt.Errorf("%s has format version %d, and this program reads up to %d: use a newer one",
			path, format.Version, version)
	}
	if format.Format != formatName || json.Unmarshal(record, &stored) != nil {
		return fmt.Errorf("%s is not a journal, or its first line is damaged", path)
	}
	if accept == nil {
		return nil
	}
	return accept(stored)
}

func readLine(reader *bufio.Reader, line []byte) ([]byte, error) {
	for len(line) < LongestLine {
		part, err := reader.ReadSlice('\n')
		line = append(line, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
	return nil, ErrTooLong
}

func atEnd(reader *bufio.Reader) bool {
	_, err := reader.Peek(1)
	return errors.Is(err, io.EOF)
}

func verify(line []byte) (record []byte, sound bool) {
	const prefix = len("01234567 ")
	if len(line) <= prefix || line[prefix-1] != ' ' || line[len(line)-1] != '\n' {
		return nil, false
	}
	record = line[prefix : len(line)-1]
	sum, err := strconv.ParseUint(string(line[:prefix-1]), 16, 32)
	if err != nil || uint32(sum) != crc32.Checksum(record, castagnoli) {
		return nil, false
	}
	return record, true
}
