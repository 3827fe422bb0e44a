package pruning

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sentei/sentei/internal/file/container"
)

// blockSamples is the most samples in one frame of a sample file.
const blockSamples = 1 << 15

// A file may give freeRowBytes of samples, and maxExpansion bytes more for each
// of its own. Recorded samples pack to about a fifth.
const (
	freeRowBytes = 32 << 20
	maxExpansion = 100
)

// SampleWriter streams samples to a sample file, in constant memory.
type SampleWriter struct {
	w       io.Writer
	pending Samples
	deflate *flate.Writer
}

// NewSampleWriter starts a file of samples of that schema.
func NewSampleWriter(w io.Writer, schema Schema) (*SampleWriter, error) {
	header, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	deflate, err := flate.NewWriter(nil, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := container.Samples.WriteStart(w); err != nil {
		return nil, err
	}
	return &SampleWriter{w: w, pending: Samples{Schema: schema}, deflate: deflate}, container.WriteFrame(w, header)
}

// Write adds samples to the file.
func (sw *SampleWriter) Write(samples *Samples) error {
	if err := sw.pending.Merge(samples); err != nil {
		return err
	}
	for sw.pending.Len() >= blockSamples {
		if err := sw.writeBlock(blockSamples); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the file, without which it reads as cut short. It leaves the
// underlying writer open.
func (sw *SampleWriter) Close() error {
	if count := sw.pending.Len(); count > 0 {
		if err := sw.writeBlock(count); err != nil {
			return err
		}
	}
	return container.WriteFrame(sw.w, nil)
}

func (sw *SampleWriter) writeBlock(count int) error {
	size := count * sw.pending.width()
	// Column by column, neighbours are alike and compress far better.
	columns := make([]byte, size)
	transpose(columns, sw.pending.rows[:size], count)
	sw.pending.rows = sw.pending.rows[size:]

	block := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(count)))
	sw.deflate.Reset(block)
	if _, err := sw.deflate.Write(columns); err != nil {
		return err
	}
	if err := sw.deflate.Close(); err != nil {
		return err
	}
	return container.WriteFrame(sw.w, block.Bytes())
}

// ReadSamples reads a whole sample file.
func ReadSamples(r io.Reader) (*Samples, error) {
	samples := new(Samples)
	if err := container.Samples.ReadHeader(r, &samples.Schema); err != nil {
		return nil, err
	}
	if _, err := samples.Schema.Layouts(); err != nil {
		return nil, fmt.Errorf("bad header: %w", err)
	}
	blocks, count, err := readBlocks(r, samples.width())
	if err != nil {
		return nil, fmt.Errorf("after %d samples: %w", count, err)
	}
	// Rows that grew block by block would leave twice their size in garbage.
	samples.rows = slices.Grow(samples.rows, count*samples.width())
	scratch := make([]byte, min(count, blockSamples)*samples.width())
	for _, block := range blocks {
		if err := samples.addBlock(block, scratch); err != nil {
			return nil, fmt.Errorf("after %d samples: %w", samples.Len(), err)
		}
	}
	return samples, nil
}

// readBlocks returns the packed blocks up to the file's end, and the samples that they claim to hold.
func readBlocks(r io.Reader, width int) (blocks [][]byte, count int, err error) {
	for packed := 0; ; {
		block, err := container.ReadFrame(r)
		switch {
		case err != nil:
			return nil, count, err
		case len(block) == 0:
			return blocks, count, container.ReadEnd(r)
		case len(block) < 4 || binary.LittleEndian.Uint32(block) > blockSamples:
			return nil, count, errors.New("a block has no valid length")
		}
		blocks, count = append(blocks, block), count+int(binary.LittleEndian.Uint32(block))
		if packed += len(block); count*width > freeRowBytes+maxExpansion*packed {
			return nil, count, fmt.Errorf(
				"the file unpacks to over %d times its size, which recorded samples do not", maxExpansion)
		}
	}
}

// addBlock unpacks a block into room that the rows already have.
func (s *Samples) addBlock(block, scratch []byte) error {
	columns := scratch[:int(binary.LittleEndian.Uint32(block))*s.width()]
	if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(block[4:])), columns); err != nil {
		return fmt.Errorf("a block does not decompress: %w", err)
	}
	first, end := s.Len(), len(s.rows)
	s.rows = s.rows[:end+len(columns)]
	transpose(s.rows[end:], columns, s.width())
	return s.check(first)
}

// transpose writes the transpose of a matrix that has the given number of rows.
func transpose(to, from []byte, rows int) {
	columns := len(from) / rows
	for row := range rows {
		for column, value := range from[row*columns : (row+1)*columns] {
			to[column*rows+row] = value
		}
	}
}
