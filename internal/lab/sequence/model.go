// Package sequence is the player that predicts the next move from the moves so
// far, and never sees the board, after "Neural Network Based Chess Engine Using
// Long Short Term Memory" by Fattah, Adikara and others.
package sequence

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
)

// Kind is the preset's name, and the kind of its weights file.
const Kind = "sequence"

// The entries of a dictionary that stand for no single word.
const (
	opening  = 0 // the input before the first move
	rare     = 1 // any word that has no entry
	reserved = 2
)

// dictionary numbers the words, which are moves as people write them. A weights
// file holds it.
type dictionary struct {
	Game  string   `json:"game"`
	Words []string `json:"words"`
	// RareWords counts the words that share the entry rare.
	RareWords int `json:"rare_words"`

	entries map[string]int32
}

func (d *dictionary) index() {
	d.entries = make(map[string]int32, len(d.Words))
	for i, w := range d.Words {
		d.entries[w] = int32(reserved + i)
	}
}

func (d *dictionary) size() int { return reserved + len(d.Words) }

func (d *dictionary) entry(w string) int32 {
	if entry, ok := d.entries[w]; ok {
		return entry
	}
	return rare
}

// rarePenalty is by how much a rare word's logit is below its entry's, since the
// rare words share the entry's probability equally.
func (d *dictionary) rarePenalty() float32 { return float32(math.Log(float64(max(d.RareWords, 1)))) }

// firstChoice returns the entry of the likeliest word, legal or not.
func (d *dictionary) firstChoice(logits []float32) int32 {
	return int32(reserved + nn.Greatest(logits[reserved:]))
}

// choose returns the likeliest of some legal moves, and whether one of them is
// the first choice.
func (d *dictionary) choose(logits []float32, p games.Position, moves []games.Move) (best games.Move, hasFirst bool) {
	first, greatest := d.firstChoice(logits), float32(0)
	for i, m := range moves {
		entry := d.entry(analysis.Notate(p, m))
		logit := logits[entry]
		if entry == rare {
			logit -= d.rarePenalty()
		}
		if i == 0 || logit > greatest {
			best, greatest = m, logit
		}
		hasFirst = hasFirst || entry == first
	}
	return best, hasFirst
}

// Model is an embedding, an LSTM and a dense layer. Players may share one.
type Model struct {
	dictionary
	embedding *nn.Embedding
	lstm      *nn.LSTM
	output    *nn.Dense
}

// newModel gives zero weights if random is nil.
func newModel(d dictionary, embedding, hidden int, random *rand.Rand) *Model {
	return &Model{
		d, nn.NewEmbedding("embedding", d.size(), embedding, 0.3, random),
		nn.NewLSTM("lstm", embedding, hidden, random), nn.NewDense("output", hidden, d.size(), random),
	}
}

func (m *Model) params() []*nn.Param {
	return slices.Concat(m.embedding.Params(), m.lstm.Params(), m.output.Params())
}

// Load reads a model's file.
func Load(game *games.Game, data []byte) (*Model, error) {
	var d dictionary
	file, err := nn.Unmarshal(data, Kind, &d)
	if err != nil {
		return nil, err
	}
	if d.Game != game.Name {
		return nil, fmt.Errorf("the model is for %q, not %s", d.Game, game.Name)
	}
	table, output := file["embedding.table"], file["output.weights"]
	if len(d.Words) == 0 || table == nil || output == nil || table.Rows != d.size() || output.Cols != d.size() ||
		table.Cols > mostUnits || output.Rows > mostUnits {
		return nil, errors.New("the model's layers do not fit its dictionary")
	}
	d.index()
	m := newModel(d, table.Cols, output.Rows, nil)
	return m, file.Load(m.params())
}

// predict returns the logits of the move that follows some moves from start.
func (m *Model) predict(start games.Position, moves []games.Move) []float32 {
	memory, table := m.lstm.NewMemory(), m.embedding.Table.Value
	m.lstm.Apply(memory, table.Row(opening))
	if len(moves) > 0 {
		p := start.Clone()
		for _, move := range moves {
			entry := int32(rare)
			if p.Legal(move) { // A record's null move has no word.
				entry = m.entry(analysis.Notate(p, move))
			}
			m.lstm.Apply(memory, table.Row(int(entry)))
			p.Make(move)
		}
	}
	logits := make([]float32, m.size())
	m.output.Apply(logits, memory.Out)
	return logits
}
