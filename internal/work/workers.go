package work

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sentei/sentei/internal/journal"
)

// Workers are other processes that do units.
type Workers interface {
	// Attach lets workers join. It is given the run's folder once that is locked,
	// or "" if there is none, and may keep Files there. Only the first call counts.
	Attach(ctx context.Context, dir string) error
	// Run returns when all of the batch is committed, ctx ends, or a commit fails.
	Run(ctx context.Context, batch Batch) error
}

// Attach calls that of the workers, unless they are nil.
func Attach(ctx context.Context, workers Workers, dir string) error {
	if workers == nil {
		return nil
	}
	return workers.Attach(ctx, dir)
}

// The files that Workers keep in a run's folder.
const (
	URLFile    = "join-url"
	SecretFile = ".join-secret"
)

// Task is what all the units of a stage share.
type Task struct {
	Game string `json:"game"`
	// Unit is what a Credit counts, such as "pairs".
	Unit string `json:"unit"`
	// Settings is for whoever opens the task. It names Blobs by their hashes.
	Settings json.RawMessage `json:"settings"`
	Blobs    Blobs           `json:"-"`
	// Engines are the outside engines, as the coordinator's own copies identify.
	Engines []Engine `json:"engines,omitempty"`
	// Cores is how many of them one job keeps busy.
	Cores int `json:"cores"`
	// Timed means that results depend on a machine's speed, and CPUClock that
	// this is measured in processor time.
	Timed    bool `json:"timed,omitempty"`
	CPUClock bool `json:"cpu_clock,omitempty"`
	// LargestResult is the size in bytes above which a result is refused.
	LargestResult int `json:"largest_result"`
}

// Blobs holds the contents of files by hash.
type Blobs map[string][]byte

// Add returns the hash under which it keeps the data.
func (b Blobs) Add(data []byte) string {
	hash := journal.Hash(data)
	b[hash] = data
	return hash
}

// Engine is an outside engine that a task needs.
type Engine struct {
	// Name is what a worker declares it as.
	Name string `json:"name"`
	// Identity holds its id name, its options and the files that those name.
	Identity string `json:"identity"`
	// Content is a hash of its program, its arguments and its other files.
	Content string `json:"content"`
	// Signature sums up its searches to Depth. Both are zero if those do not repeat.
	Signature string `json:"signature,omitempty"`
	Depth     int    `json:"depth,omitempty"`
	// Built means that each worker builds it from git, in place of declaring it.
	Built bool `json:"built,omitempty"`
}

// Opened is a task that a worker is ready for.
type Opened struct {
	// Engines holds the worker's own copies, in the order of Task.Engines.
	Engines []Engine
	// MostJobs is how many jobs the memory has room for.
	MostJobs int
	// NewJob multiplies the task's time limits by scale.
	NewJob func(scale float64) Job[[]byte, []byte]
}

// Credit is what a result adds to the record of the worker that sent it.
type Credit struct {
	Done int
	// Scored means that it is a pair of games, in which the first player of that
	// Pairing has a Score from 0 to 1.
	Scored     bool
	Pairing    int
	Score      float64
	TimeLosses int
}

// Batch is a Stage whose units and results are bytes.
type Batch struct {
	Task Task
	Jobs int
	Open func() Job[[]byte, []byte]
	Take func(ctx context.Context, jobs int) (Order, bool)
}

// Order is a unit that waits for its result.
type Order struct {
	Unit any
	// Check changes nothing. If the result is sound, commit records it.
	Check func(result []byte) (credit Credit, commit func() error, err error)
}

func (s Stage[Unit, Result]) runOnWorkers(ctx context.Context) error {
	task, err := s.Describe()
	if err != nil {
		return err
	}
	return s.Workers.Run(ctx, Batch{
		Task: task, Jobs: s.Jobs,
		Open: func() Job[[]byte, []byte] { return Encode(s.Open()) },
		Take: func(ctx context.Context, jobs int) (Order, bool) {
			unit, ok := s.Take(ctx, jobs)
			return s.order(unit), ok
		},
	})
}

func (s Stage[Unit, Result]) order(unit Unit) Order {
	return Order{unit, func(data []byte) (Credit, func() error, error) {
		var result Result
		if err := json.Unmarshal(data, &result); err != nil {
			return Credit{}, nil, fmt.Errorf("it is malformed: %w", err)
		}
		credit, err := s.Check(unit, result)
		return credit, func() error { return s.Commit(unit, result) }, err
	}}
}

// Encode returns a job that reads its units and writes its results as JSON.
func Encode[Unit, Result any](job Job[Unit, Result]) Job[[]byte, []byte] {
	return encoded[Unit, Result]{job}
}

type encoded[Unit, Result any] struct{ Job[Unit, Result] }

func (e encoded[Unit, Result]) Do(ctx context.Context, data []byte) ([]byte, error) {
	var unit Unit
	if err := json.Unmarshal(data, &unit); err != nil {
		return nil, fmt.Errorf("read a unit: %w", err)
	}
	result, err := do(ctx, e.Job, unit)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
