package training

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"

	"github.com/sentei/sentei/games"
)

// Source streams games, as records.Read does.
type Source = iter.Seq2[games.Record, error]

// ID stands for a game's start and moves.
type ID uint64

// Identify returns a game's ID, which is the same in every run.
func Identify(record games.Record) ID {
	data := binary.LittleEndian.AppendUint64(nil, record.Start.Status().Key)
	for _, m := range record.Moves {
		data = binary.LittleEndian.AppendUint32(data, uint32(m))
	}
	sum := sha256.Sum256(data)
	return ID(binary.LittleEndian.Uint64(sum[:]))
}

// HeldOut reports whether the game is among the share that is held out. Only the
// moves decide, so copies of a game stay together, and a model that goes on
// training with the same share never meets its held-out games.
func (id ID) HeldOut(share float64) bool { return float64(id>>11) < share*(1<<53) }

// Census counts the games of a training.
type Census struct {
	Read       int `json:"read"`
	Filtered   int `json:"filtered_out"`
	Duplicates int `json:"duplicates"`
	Training   int `json:"training"`
	HeldOut    int `json:"held_out"`
	// Digest changes with the games that are kept, and their order.
	Digest ID `json:"-"`
}

// Keep counts a game that is used, and reports whether it is held out.
func (c *Census) Keep(id ID, result games.Result, share float64) (heldOut bool) {
	const prime = 1099511628211
	c.Digest = c.Digest*prime + id + ID(result)
	if id.HeldOut(share) {
		c.HeldOut++
		return true
	}
	c.Training++
	return false
}

// Played returns the moves before any null move, which some records hold.
func Played(record games.Record) []games.Move {
	for i, m := range record.Moves {
		if m != games.Pass {
			continue
		}
		if before := (games.Record{Start: record.Start, Moves: record.Moves[:i]}); !before.Final().Legal(m) {
			return before.Moves
		}
	}
	return record.Moves
}
