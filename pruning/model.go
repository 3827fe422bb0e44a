package pruning

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/sentei/sentei/internal/file/container"
)

// Scale is the number of weight units in one logit.
const Scale = 128

// Probability returns the probability that a logit, in units of 1/Scale, stands for.
func Probability(logit int) float64 { return 1 / (1 + math.Exp(-float64(logit)/Scale)) }

// Model is logistic regression in integer tables. The log-odds that acting on a
// decision would be wrong are the sum of one weight from each feature that
// informs it. There is no separate intercept: the trainer adds it to a table.
type Model struct {
	Schema
	// Thresholds says when each decision is acted on.
	Thresholds [Decisions]Threshold `json:"thresholds"`
	// KitNumbers holds, by name, what else says how an outside engine's kit acts on the model.
	KitNumbers map[string]int `json:"kit_numbers,omitempty"`
	// Weights holds a table for each feature, in units of 1/Scale. A feature's
	// weights are 0 for the decisions that it does not inform.
	Weights [][][Decisions]int16 `json:"-"`
}

// Check reports whether the weights fit the schema, and whether every sum of
// them fits 16 bits, as inference needs.
func (m *Model) Check() error {
	layouts, err := m.Layouts()
	if err != nil {
		return err
	}
	if len(m.Weights) != len(layouts) {
		return fmt.Errorf("%d tables for %d features", len(m.Weights), len(layouts))
	}
	for d := range Decision(Decisions) {
		bound := 0
		for i, table := range m.Weights {
			largest := 0
			for _, entry := range table {
				largest = max(largest, int(entry[d]), -int(entry[d]))
			}
			if len(table) != layouts[i].Size || largest > 0 && !layouts[i].Informs(d) {
				return fmt.Errorf("the table of feature %q does not fit it", m.Features[i].Name)
			}
			bound += largest
		}
		if bound > math.MaxInt16 {
			return fmt.Errorf("the weights of decision %q add up to more than %d logits", d, math.MaxInt16/Scale)
		}
	}
	return nil
}

// MarshalBinary returns the model file.
func (m *Model) MarshalBinary() ([]byte, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	var weights []byte
	for _, table := range m.Weights {
		for _, entry := range table {
			for _, weight := range entry {
				weights = binary.LittleEndian.AppendUint16(weights, uint16(weight))
			}
		}
	}
	return container.Model.Pack(m, weights)
}

// ReadModel reads the content of a model file.
func ReadModel(data []byte) (*Model, error) {
	m := new(Model)
	weights, err := container.Model.Unpack(data, m)
	if err == nil {
		err = m.decodeWeights(weights)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) decodeWeights(data []byte) error {
	layouts, err := m.Layouts()
	if err != nil {
		return fmt.Errorf("bad header: %w", err)
	}
	size := 0
	for _, layout := range layouts {
		size += layout.Size * 2
	}
	// A file has no weights for the decisions that were added after it was written.
	stored := len(data) / size
	if len(data)%size != 0 || stored <= int(PruneNoisy) || stored > Decisions {
		return fmt.Errorf("%d bytes of weights, where the features need %d", len(data), size*Decisions)
	}
	m.Weights = make([][][Decisions]int16, len(layouts))
	for i, layout := range layouts {
		m.Weights[i] = make([][Decisions]int16, layout.Size)
		for entry := range m.Weights[i] {
			for d := range stored {
				m.Weights[i][entry][d], data = int16(binary.LittleEndian.Uint16(data)), data[2:]
			}
		}
	}
	return m.Check()
}
