package pruning

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// Sample and model files share a container: eight bytes that name the format,
// a version, and frames. A frame is its length, its content and the CRC-32 of
// both. Numbers are little-endian and 32 bits wide.
type format struct {
	magic   string
	name    string
	version uint32
}

const (
	sampleMagic = "SENTEI-S"
	modelMagic  = "SENTEI-M"
	maxFrame    = 64 << 20
)

var (
	sampleFormat = format{sampleMagic, "sample", 1}
	modelFormat  = format{modelMagic, "model", 1}

	errTruncated = errors.New("the file is cut short")
	errCorrupt   = errors.New("the file is damaged: a checksum does not match")
)

func (f format) writeStart(w io.Writer) error {
	_, err := w.Write(binary.LittleEndian.AppendUint32([]byte(f.magic), f.version))
	return err
}

func (f format) readStart(r io.Reader) error {
	var start [12]byte
	n, err := io.ReadFull(r, start[:])
	magic, version := string(start[:8]), binary.LittleEndian.Uint32(start[8:])
	switch {
	case err != nil && !isEnd(err):
		return err
	case n == 0:
		return errors.New("the file is empty")
	case magic != f.magic && magic == sampleMagic:
		return errors.New("it is a sample file, not a model file")
	case magic != f.magic && magic == modelMagic:
		return errors.New("it is a model file, not a sample file")
	case magic != f.magic:
		return fmt.Errorf("it is not a Sentei %s file", f.name)
	case err != nil:
		return errTruncated
	case version == 0 || version > f.version:
		return fmt.Errorf("it has %s format version %d, and this Sentei reads up to version %d", f.name, version, f.version)
	}
	return nil
}

func writeFrame(w io.Writer, content []byte) error {
	frame := binary.LittleEndian.AppendUint32(make([]byte, 0, len(content)+8), uint32(len(content)))
	frame = append(frame, content...)
	_, err := w.Write(binary.LittleEndian.AppendUint32(frame, crc32.ChecksumIEEE(frame)))
	return err
}

func readFrame(r io.Reader) ([]byte, error) {
	// The buffer grows with what is really there, whatever the length claims.
	var frame bytes.Buffer
	if _, err := io.CopyN(&frame, r, 4); err != nil {
		return nil, truncated(err)
	}
	length := binary.LittleEndian.Uint32(frame.Bytes())
	if length > maxFrame {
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

// readEnd refuses data after the last frame, which would be silently lost.
func readEnd(r io.Reader) error {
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
