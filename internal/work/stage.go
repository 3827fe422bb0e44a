// Package work runs the units of a long task, such as the pairs of a match, on
// this machine's cores or on workers elsewhere. It knows no games and no network.
package work

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"
)

// Job does one unit at a time, with players of its own.
type Job[Unit, Result any] interface {
	Do(ctx context.Context, unit Unit) (Result, error)
	Close()
}

// Stage hands out units and takes in their results. Both must survive JSON. Its
// functions may be called from many goroutines.
type Stage[Unit, Result any] struct {
	// Jobs is the number of jobs on this machine, and Open makes one. First, unless
	// nil, is open already, and is used before any other.
	Jobs  int
	First Job[Unit, Result]
	Open  func() Job[Unit, Result]
	// Take returns the next unit, and false if there is none or ctx has ended. It
	// may wait for results, so that so many jobs get no further ahead.
	Take func(ctx context.Context, jobs int) (Unit, bool)
	// Commit records a result. It is called at most once for each unit.
	Commit func(Unit, Result) error

	// Workers, unless nil, do the units. Describe and Check serve only them. Check
	// returns an error unless the result can have come from the unit.
	Workers  Workers
	Describe func() (Task, error)
	Check    func(Unit, Result) (Credit, error)
}

// ErrEnough is returned by Commit to end a stage, and the units in progress.
var ErrEnough = errors.New("no more results are needed")

// Run does all of the stage's units: on its Workers, or else here.
func (s Stage[Unit, Result]) Run(ctx context.Context) (err error) {
	var taken atomic.Bool
	open := s.Open
	s.Open = func() Job[Unit, Result] {
		if s.First == nil || taken.Swap(true) {
			return open()
		}
		return s.First
	}
	if s.Workers == nil {
		err = s.runHere(ctx)
	} else {
		err = s.runOnWorkers(ctx)
	}
	if errors.Is(err, ErrEnough) {
		return nil
	}
	return err
}

func (s Stage[Unit, Result]) runHere(ctx context.Context) error {
	jobs := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for range s.Jobs {
		jobs.Go(s.keepBusy)
	}
	return jobs.Wait()
}

func (s Stage[Unit, Result]) keepBusy(ctx context.Context) error {
	var job Job[Unit, Result]
	for {
		unit, ok := s.Take(ctx, s.Jobs)
		if !ok {
			return ctx.Err()
		}
		if job == nil {
			job = s.Open()
			defer job.Close()
		}
		result, err := do(ctx, job, unit)
		if err == nil {
			err = s.Commit(unit, result)
		}
		if err != nil {
			return err
		}
	}
}

func do[Unit, Result any](ctx context.Context, job Job[Unit, Result], unit Unit) (result Result, err error) {
	if fault := panics.Try(func() { result, err = job.Do(ctx, unit) }); fault != nil {
		err = fmt.Errorf("internal error in a search: %w", fault.AsError())
	}
	return result, err
}
