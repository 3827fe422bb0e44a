package nn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// Task is a model together with its data.
type Task struct {
	Params []*Param
	// Batches is the number of updates in an epoch.
	Batches int
	// Shuffle, unless nil, is called before each epoch. A run resumes exactly only
	// if the order that it makes does not depend on the order before.
	Shuffle func(random *rand.Rand)
	// Learn passes a batch forward and backward, and returns its mean loss.
	Learn func(batch int, pass Pass) float64
	// Validate measures the model on held-out data. The loss decides when to stop.
	Validate func(pass Pass) (loss, accuracy float64)
}

// Options says how Fit trains.
type Options struct {
	// Epochs bounds the number of passes over the data.
	Epochs int
	// Schedule gives the learning rate.
	Schedule Schedule
	// Decay shrinks the weights by this share of the rate at each step, apart from their gradients.
	Decay float64
	// Patience stops the training after this many epochs without a new least
	// held-out loss. Zero never stops it early.
	Patience int
	Seed     uint64
	Jobs     int
	// Checkpoint, unless empty, is a file that is written after each epoch, and from
	// which a run goes on. The caller removes it once the model is safe.
	Checkpoint string
	// Identity stands for the data and the settings. A checkpoint that was written
	// under another is refused.
	Identity string
	// Progress, unless nil, is told the number of batches done.
	Progress func(done, total int)
}

// Epoch is what one pass over the data reached.
type Epoch struct {
	TrainingLoss float64 `json:"training_loss"`
	Loss         float64 `json:"loss"`
	Accuracy     float64 `json:"accuracy"`
}

// BestEpoch returns the index of the first epoch with the least held-out loss.
func BestEpoch(history []Epoch) int {
	best := 0
	for i, epoch := range history {
		if epoch.Loss < history[best].Loss {
			best = i
		}
	}
	return best
}

const checkpointKind = "checkpoint"

// fitState is the part of a checkpoint that is not matrices.
type fitState struct {
	Identity string  `json:"identity"`
	History  []Epoch `json:"history"`
}

// Fit trains with Adam, and leaves the parameters as they were after the best
// epoch. A run that is interrupted and resumed ends with the same weights.
func Fit(ctx context.Context, task Task, o Options) ([]Epoch, error) {
	optimiser, best := newOptimiser(task.Params), shadows(task.Params, "best ")
	saved := slices.Concat(task.Params, best, optimiser.means, optimiser.squares)
	state, err := resume(o, saved)
	if err != nil {
		return nil, err
	}
	for len(state.History) < o.Epochs &&
		(o.Patience == 0 || len(state.History)-1-BestEpoch(state.History) < o.Patience) {
		epoch, err := runEpoch(ctx, task, o, optimiser, len(state.History))
		if err != nil {
			return nil, err
		}
		state.History = append(state.History, epoch)
		if BestEpoch(state.History) == len(state.History)-1 {
			copyValues(best, task.Params)
		}
		if o.Checkpoint == "" {
			continue
		}
		data, err := Marshal(checkpointKind, state, saved, Exact)
		if err == nil {
			err = atomicfile.WriteBytes(o.Checkpoint, data)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(state.History) > 0 {
		copyValues(task.Params, best)
	}
	return state.History, nil
}

func runEpoch(ctx context.Context, task Task, o Options, optimiser optimiser, index int) (Epoch, error) {
	pass := Pass{Training: true, Random: rand.New(rand.NewPCG(o.Seed, uint64(index)+1)), Jobs: o.Jobs}
	if task.Shuffle != nil {
		task.Shuffle(pass.Random)
	}
	var epoch Epoch
	for batch := range task.Batches {
		if err := ctx.Err(); err != nil {
			return epoch, err
		}
		epoch.TrainingLoss += task.Learn(batch, pass) / float64(task.Batches)
		done := index*task.Batches + batch + 1
		optimiser.step(done, o.Schedule(float64(index)+float64(batch)/float64(task.Batches)), o.Decay)
		if o.Progress != nil {
			o.Progress(done, o.Epochs*task.Batches)
		}
	}
	epoch.Loss, epoch.Accuracy = task.Validate(Pass{Jobs: o.Jobs})
	if sum := epoch.TrainingLoss + epoch.Loss; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return epoch, fmt.Errorf("the training diverged in epoch %d: try a lower learning rate", index+1)
	}
	return epoch, nil
}

// resume loads the checkpoint, if there is one.
func resume(o Options, saved []*Param) (fitState, error) {
	state := fitState{Identity: o.Identity}
	if o.Checkpoint == "" {
		return state, nil
	}
	data, err := os.ReadFile(o.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return state, nil
	} else if err != nil {
		return state, err
	}
	file, err := Unmarshal(data, checkpointKind, &state)
	if err == nil && state.Identity != o.Identity {
		err = errors.New("it is from other data or settings")
	}
	if err == nil {
		err = file.Load(saved)
	}
	if err != nil {
		return state, fmt.Errorf("resume from %s: %w; delete it to start afresh", o.Checkpoint, err)
	}
	return state, nil
}

func copyValues(to, from []*Param) {
	for i, p := range from {
		copy(to[i].Value.Data, p.Value.Data)
	}
}
