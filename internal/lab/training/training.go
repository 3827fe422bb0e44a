// Package training holds what the trainers of the neural players share: their
// options, the split of the games, and checkpoints.
package training

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/work"
)

// Options are the settings of any network's training. Those that JSON leaves
// out may change when a run resumes.
type Options struct {
	// Epochs bounds the passes. Zero only measures the model in From.
	Epochs int
	// Batch is the number of examples in an update.
	Batch int
	// Rate is the learning rate. Each epoch multiplies it by RateFactor, or if that
	// is zero it falls to nothing along a cosine.
	Rate, RateFactor float64
	// Decay, Patience and Seed are as in nn.Options.
	Decay    float64
	Patience int
	Seed     uint64
	// Dropout is the share of a hidden layer that training drops.
	Dropout float64
	// Validation is the share of games that is held out.
	Validation float64
	// From, unless nil, is a model file whose training goes on.
	From []byte
	// FromName is what errors call that file.
	FromName string `json:"-"`

	Jobs int `json:"-"`
	// Checkpoints, unless empty, is the folder in which each stage keeps its state.
	Checkpoints string        `json:"-"`
	Progress    work.Progress `json:"-"`
}

// MostBatch bounds Options.Batch.
const MostBatch = 1 << 15

// Check reports the first option that is out of range, by the name of its flag.
func (o Options) Check() error {
	if o.Epochs == 0 && o.From == nil {
		return errors.New("--epochs 0 only measures, so it needs --from MODEL")
	}
	return cmp.Or(
		Within("epochs", o.Epochs, 0, 1e6), Within("batch", o.Batch, 2, MostBatch),
		Within("patience", o.Patience, 0, 1e6),
		Within("rate", o.Rate, 1e-9, 1), Within("rate-factor", o.RateFactor, 0, 1),
		Within("weight-decay", o.Decay, 0, 10),
		Within("dropout", o.Dropout, 0, 0.9), Within("validation", o.Validation, 0.001, 0.9))
}

// Within returns an error unless a flag's value is in a range.
func Within[N int | float64](flag string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s is %v; it must be from %v to %v", flag, value, least, most)
}

const checkpointExtension = ".checkpoint"

// Stage returns the options that fit one stage of a training. Identity holds all
// the settings, and a digest of the data.
func (o Options) Stage(name string, identity ...any) nn.Options {
	// Checked options are finite, so they can be written.
	described, _ := json.Marshal(identity)
	stage := nn.Options{
		Epochs: o.Epochs, Schedule: nn.Cosine(o.Rate, o.Epochs), Decay: o.Decay, Patience: o.Patience,
		Seed: o.Seed, Jobs: o.Jobs, Identity: journal.Hash(described), Progress: o.Progress.Of(name, "batches"),
	}
	if o.RateFactor > 0 {
		stage.Schedule = nn.Exponential(o.Rate, o.RateFactor)
	}
	if o.Checkpoints != "" {
		stage.Checkpoint = filepath.Join(o.Checkpoints, name+checkpointExtension)
	}
	return stage
}

// RemoveCheckpoints deletes the checkpoints, and their folder if it holds nothing else.
func (o Options) RemoveCheckpoints() {
	entries, _ := os.ReadDir(o.Checkpoints)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == checkpointExtension {
			_ = os.Remove(filepath.Join(o.Checkpoints, entry.Name()))
		}
	}
	if len(entries) > 0 {
		_ = os.Remove(o.Checkpoints)
	}
}

// Ratio divides, and gives zero where there is nothing to divide by.
func Ratio[N int | float64](part N, whole int) float64 {
	return float64(part) / math.Max(float64(whole), 1)
}
