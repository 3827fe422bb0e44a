package selfplay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/pruning"
)

// largestUnitSamples, in bytes, is what one record of the journal can hold.
const largestUnitSamples = journal.LongestLine

// collectUnit is a collection's unit of work: a batch of stretches from records, or
// without any a game of self-play.
type collectUnit struct {
	Index     int       `json:"index"`
	Stretches []stretch `json:"stretches,omitempty"`
}

// unitSamples holds the samples of each position of a unit.
type unitSamples []*pruning.Samples

// packedSamples is one sample file, and how many of its samples each position has.
type packedSamples struct {
	Counts []int  `json:"counts"`
	File   []byte `json:"file"`
}

func (h unitSamples) sampleFile(schema pruning.Schema) ([]byte, error) {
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

func (h unitSamples) MarshalJSON() (data []byte, err error) {
	if len(h) == 0 {
		return nil, errors.New("no position was searched")
	}
	var packed packedSamples
	for _, samples := range h {
		packed.Counts = append(packed.Counts, samples.Len())
	}
	if packed.File, err = h.sampleFile(h[0].Schema); err != nil {
		return nil, err
	}
	return json.Marshal(packed)
}

func (h *unitSamples) UnmarshalJSON(data []byte) error {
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

// checkUnit cannot check the labels: that would take the same searches again.
func (c *collection) checkUnit(p collectUnit, h unitSamples) (work.Credit, error) {
	wanted := 0
	for _, s := range p.Stretches {
		wanted += s.Positions
	}
	if len(h) == 0 || wanted > 0 && len(h) != wanted {
		return work.Credit{}, fmt.Errorf("it has the wrong number of positions, %d", len(h))
	}
	// All of its positions have one schema.
	ours := pruning.Samples{Schema: c.schema}
	return work.Credit{Done: len(h)}, ours.Merge(h[0])
}

// collectSettings is what a collector needs, other than its player and seed.
type collectSettings struct {
	Depth    int                     `json:"depth"`
	Nodes    uint64                  `json:"nodes"`
	Recorder pruning.RecorderOptions `json:"recorder"`
}

func (c *collection) task() (work.Task, error) {
	task := work.Task{
		Game: c.game.Name, Unit: "positions", Blobs: work.Blobs{}, Cores: c.Player.threads(),
		LargestResult: largestUnitSamples,
	}
	player, err := c.Player.ship(c.game, task.Blobs)
	if err != nil {
		return task, err
	}
	task.Settings, err = json.Marshal(taskSettings{
		Players: []shippedPlayer{player}, Seed: c.Seed, Collect: &collectSettings{c.Depth, c.Nodes, c.Recorder},
	})
	return task, err
}

func (s *collectSettings) open(
	game *games.Game, spec PlayerSpec, seed uint64,
) (func(float64) work.Job[[]byte, []byte], error) {
	player, err := spec.SearchOptions()
	o := CollectOptions{Depth: s.Depth, Nodes: s.Nodes, Recorder: s.Recorder, Seed: seed}
	return func(float64) work.Job[[]byte, []byte] { return work.Encode(newCollector(game, player, o)) }, err
}
