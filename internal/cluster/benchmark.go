package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/sourcegraph/conc/pool"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// The bench is a short one, since every worker runs it when it joins.
const (
	benchPositions = 4
	benchDepth     = 10
	benchMostNodes = 100_000
	// speedTime is how long it is repeated for, to measure speed.
	speedTime = time.Second
	// speedLife keeps one busy second from setting a machine's clocks for all of a queue's tests.
	speedLife = 5 * time.Minute
)

// benchResult is what the bench says of a program on a machine.
type benchResult struct {
	Nodes uint64 `json:"nodes"`
	// Speed is one job's nodes a second, or zero if the task has no time limit.
	Speed float64 `json:"speed,omitempty"`
}

// benchmark runs the bench for a task that so many jobs will work on.
type benchmark func(ctx context.Context, task work.Task, jobs int) (benchResult, error)

// newBenchmark returns a benchmark that remembers its results. One goroutine owns it.
func newBenchmark(available []*games.Game) benchmark {
	return remembering(func(ctx context.Context, task work.Task, jobs int) (benchResult, error) {
		game, err := findGame(available, task.Game)
		if err != nil {
			return benchResult{}, err
		}
		r, err := measure(ctx, game, task, jobs)
		if err != nil {
			return r, fmt.Errorf("run the bench: %w", err)
		}
		return r, nil
	})
}

// remembering keeps a count for good, and a speed for speedLife.
func remembering(run benchmark) benchmark {
	known, taken := map[string]benchResult{}, map[string]time.Time{}
	return func(ctx context.Context, task work.Task, jobs int) (benchResult, error) {
		if !task.Timed {
			jobs = 1
		}
		key := fmt.Sprint(task.Game, task.Timed, task.Timed && task.CPUClock, jobs)
		if r, ok := known[key]; ok && (!task.Timed || time.Since(taken[key]) < speedLife) {
			return r, nil
		}
		r, err := run(ctx, task, jobs)
		if err == nil {
			known[key], taken[key] = r, time.Now()
		}
		return r, err
	}
}

func findGame(available []*games.Game, name string) (*games.Game, error) {
	for _, game := range available {
		if game.Name == name {
			return game, nil
		}
	}
	return nil, fmt.Errorf("this program does not play %q", name)
}

// measure runs all the jobs at once, since they will share caches and cores.
func measure(ctx context.Context, game *games.Game, task work.Task, jobs int) (mean benchResult, err error) {
	positions, err := bench.Positions(ctx, game, bench.PositionOptions{Count: benchPositions, Seed: 1})
	if err != nil {
		return mean, err
	}
	benches := pool.NewWithResults[benchResult]().WithErrors().WithFirstError()
	for range jobs {
		benches.Go(func() (benchResult, error) { return measureJob(ctx, game, task, positions) })
	}
	results, err := benches.Wait()
	for _, r := range results {
		mean.Nodes, mean.Speed = r.Nodes, mean.Speed+r.Speed/float64(jobs)
	}
	return mean, err
}

func measureJob(ctx context.Context, game *games.Game, task work.Task, positions []games.Record) (benchResult, error) {
	var options search.Options
	if game.Models[pruning.Learned] == nil {
		options.Preset = pruning.Hand
	}
	player, err := search.New(game, options)
	if err != nil {
		return benchResult{}, err
	}
	entrants := []bench.Entrant{
		{Player: player, Limits: search.Limits{Depth: benchDepth, Nodes: benchMostNodes, CPUClock: task.CPUClock}},
	}
	var nodes, seconds float64
	for {
		measured, err := bench.Speed(ctx, entrants, positions, nil)
		if err != nil {
			return benchResult{}, err
		}
		m := measured[0]
		if !task.Timed {
			return benchResult{Nodes: m.Nodes}, nil
		}
		if nodes, seconds = nodes+float64(m.Nodes), seconds+m.Seconds; seconds >= speedTime.Seconds() {
			return benchResult{m.Nodes, nodes / seconds}, nil
		}
	}
}
