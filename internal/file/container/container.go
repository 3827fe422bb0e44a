// Package container is the layout that Sentei's binary files share: eight bytes
// that name the format, a version, and frames. A frame is its length, its content
// and the CRC-32 of both. Numbers are little-endian and 32 bits wide.
//
// The names are SENTEI-S for samples, SENTEI-M for a model, SENTEI-E for an evaluation and SENTEI-W
// for other networks, and the version is 1, or 2 for an evaluation. The CRC is IEEE's. The first frame
// is a JSON header. Weights fill one frame after it, or several of 4 MiB.
package container

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// Format is a kind of file, and the bytes that it starts with.
type Format string

// The formats.
const (
	Samples    Format = Prefix + "S"
	Model      Format = Prefix + "M"
	Evaluation Format = Prefix + "E"
	Weights    Format = Prefix + "W"
)

// Prefix starts every format.
const Prefix = "SENTEI-"

// MaxFrame is the most bytes in a frame.
const MaxFrame = 64 << 20

// formats holds each format's name in messages, and its newest version.
var formats = map[Format]struct {
	article, name string
	version       uint32
}{
	Samples:    {"a", "sample", 1},
	Model:      {"a", "model", 1},
	Evaluation: {"an", "evaluation", 2},
	Weights:    {"a", "weights", 1},
}

var (
	errTruncated = errors.New("the file is cut short")
	errCorrupt   = errors.New("the file is damaged: a checksum does not match")
)

// bodyFrame is the most of a body that Pack puts in one frame. A large network, or the
// four copies of it in a checkpoint, would not fit the largest.
const bodyFrame = 4 << 20

// Pack returns a file with a frame for the header, as JSON, and one or more for the body.
func (f Format) Pack(header any, body []byte) ([]byte, error) {
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	first := min(len(body), bodyFrame)
	err = errors.Join(f.WriteStart(&file), WriteFrame(&file, text), WriteFrame(&file, body[:first]))
	for part := range slices.Chunk(body[first:], bodyFrame) {
		err = errors.Join(err, WriteFrame(&file, part))
	}
	return file.Bytes(), err
}

// Unpack reads what Pack returns. A file that was cut between two frames gives a short
// body, so check its length against the header.
func (f Format) Unpack(data []byte, header any) (body []byte, err error) {
	file := bytes.NewReader(data)
	if err := f.ReadHeader(file, header); err != nil {
		return nil, err
	}
	for body = make([]byte, 0, file.Len()); ; {
		part, err := ReadFrame(file)
		if err != nil {
			return nil, err
		}
		if body = append(body, part...); len(part) != bodyFrame || file.Len() == 0 {
			return body, ReadEnd(file)
		}
	}
}

// WriteStart writes the format's name and version.
func (f Format) WriteStart(w io.Writer) error {
	_, err := w.Write(binary.LittleEndian.AppendUint32([]byte(f), formats[f].version))
	return err
}

// ReadHeader checks the format and the version, and reads a frame of JSON.
func (f Format) ReadHeader(r io.Reader, header any) error {
	if err := f.readStart(r); err != nil {
		return err
	}
	text, err := ReadFrame(r)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, header); err != nil {
		return fmt.Errorf("bad header: %w", err)
	}
	return nil
}

func (f Format) readStart(r io.Reader) error {
	var start [12]byte
	n, err := io.ReadFull(r, start[:])
	magic, version := Format(start[:8]), binary.LittleEndian.Uint32(start[8:])
	wanted := formats[f]
	switch found, known := formats[magic]; {
	case err != nil && !isEnd(err):
		return err
	case n == 0:
		return errors.New("the file is empty")
	case !known:
		return fmt.Errorf("it is not a Sentei %s file", wanted.name)
	case magic != f:
		return fmt.Errorf("it is %s %s file, not %s %s file", found.article, found.name, wanted.article, wanted.name)
	case err != nil:
		return errTruncated
	case version == 0 || version > wanted.version:
		return fmt.Errorf("it has %s format version %d, and this Sentei reads up to version %d", wanted.name, version,
			wanted.version)
	}
	return nil
}

// WriteFrame writes a frame, unless it is too large to be read back.
func WriteFrame(w io.Writer, content []byte) error {
	if len(content) > MaxFrame {
		return fmt.Errorf("%d bytes are more than the %d MiB that a file holds in one piece", len(content),
			MaxFrame>>20)
	}
	frame := binary.LittleEndian.AppendUint32(make([]byte, 0, len(content)+8), uint32(len(content)))
	frame = append(frame, content...)
	_, err := w.Write(binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)))
	return err
}

// ReadFrame returns the content of the next frame.
func ReadFrame(r io.Reader) ([]byte, error) {
	// The buffer grows with what is really there, whatever the length claims.
	var frame bytes.Buffer
	if _, err := io.CopyN(&frame, r, 4); err != nil {
		return nil, truncated(err)
	}
	length := binary.LittleEndian.Uint32(frame.Bytes())
	if length > MaxFrame {
		return nil, errCorrupt
	}
	if _, err := io.CopyN(&frame, r, int64(length)+4); err != nil {
		return nil, truncated(err)
	}
	checked, sum := frame.Bytes()[:4+length], frame.Bytes()[4+length:]
	if crc32.ChecksumIEEE(checked) != binary.LittleEndian.Uint32(sum) {
		return nil, errCorrupt
	}
	return checked[4:], nil
}

// ReadEnd refuses data after the last frame, which would be silently lost.
func ReadEnd(r io.Reader) error {
	n, err := io.ReadFull(r, make([]byte, 1))
	switch {
	case n > 0:
		return errors.New("there is data after the end of the file")
	case isEnd(err):
		return nil
	}
	return err
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func truncated(err error) error {
	if isEnd(err) {
		return errTruncated
	}
	return err
}
