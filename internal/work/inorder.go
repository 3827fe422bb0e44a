package work

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/sourcegraph/conc/stream"
)

// InOrder does a stream of units on this machine, each with a worker that is idle, and commits
// their results in the order of the stream. It stops at the first error, or at ErrEnough from
// commit. Nothing is committed once ctx has ended, since that may have cut a unit short.
func InOrder[Worker, Unit, Result any](
	ctx context.Context, workers []Worker, units iter.Seq2[Unit, error],
	do func(context.Context, Worker, Unit) (Result, error), commit func(Unit, Result) error,
) (readErr error) {
	idle := make(chan Worker, len(workers))
	for _, worker := range workers {
		idle <- worker
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	jobs := stream.New().WithMaxGoroutines(len(workers))
	for unit, err := range units {
		if readErr = err; err != nil || ctx.Err() != nil {
			break
		}
		jobs.Go(func() stream.Callback {
			worker := <-idle
			result, err := do(ctx, worker, unit)
			idle <- worker
			return func() {
				if err == nil && ctx.Err() == nil {
					err = commit(unit, result)
				}
				if err != nil {
					stop(err)
				}
			}
		})
	}
	jobs.Wait()
	if err := cmp.Or(context.Cause(ctx), readErr); !errors.Is(err, ErrEnough) {
		return err
	}
	return nil
}
