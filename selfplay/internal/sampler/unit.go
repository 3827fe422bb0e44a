package sampler

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sentei/sentei/pruning"
)

// Unit is a collection's unit of work: a batch of stretches from records, or
// without any a game of self-play.
type Unit struct {
	Index     int       `json:"index"`
	Stretches []Stretch `json:"stretches,omitempty"`
}

// Samples holds the samples of each position of a unit.
type Samples []*pruning.Samples

// packedSamples is one sample file, and how many of its samples each position has.
type packedSamples struct {
	Counts []int  `json:"counts"`
	File   []byte `json:"file"`
}

// File returns them as one sample file.
func (h Samples) File(schema pruning.Schema) ([]byte, error) {
	var file bytes.Buffer
	writer, err := pruning.NewSampleWriter(&file, schema)
	if err != nil {
		return nil, err
	}
	for _, samples := range h {
		if err := writer.Write(samples); err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return file.Bytes(), err
}

// MarshalJSON packs them for the way from a worker.
func (h Samples) MarshalJSON() (data []byte, err error) {
	if len(h) == 0 {
		return nil, errors.New("no position was searched")
	}
	var packed packedSamples
	for _, samples := range h {
		packed.Counts = append(packed.Counts, samples.Len())
	}
	if packed.File, err = h.File(h[0].Schema); err != nil {
		return nil, err
	}
	return json.Marshal(packed)
}

// UnmarshalJSON checks the counts against the file.
func (h *Samples) UnmarshalJSON(data []byte) error {
	var packed packedSamples
	if err := json.Unmarshal(data, &packed); err != nil {
		return err
	}
	if len(packed.Counts) > max(selfPlayPositions, 2*stretchPlies) {
		return errors.New("it has more positions than any unit")
	}
	all, err := pruning.ReadSamples(bytes.NewReader(packed.File))
	if err != nil {
		return err
	}
	next := 0
	for _, count := range packed.Counts {
		if count < 0 || count > all.Len()-next {
			return errors.New("it has fewer samples than it says")
		}
		samples := &pruning.Samples{Schema: all.Schema}
		for end := next + count; next < end; next++ {
			samples.Add(all.At(next))
		}
		*h = append(*h, samples)
	}
	if next != all.Len() {
		return errors.New("it has more samples than it says")
	}
	return nil
}
