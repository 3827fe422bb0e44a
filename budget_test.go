package sentei

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/example"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func wantWithinATenth(t *testing.T, took, budget time.Duration) {
	t.Helper()
	if t.Logf("took %s of %s", took, budget); (took - budget).Abs() > budget/10 {
		t.Error("that is not within a tenth")
	}
}

// In the bubble, time passes only as the work is counted.
func TestARunOnASlowMachineKeepsToItsBudgetOverTwoSittings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		costs := map[string]time.Duration{"positions": 100 * time.Millisecond, "pairs": 4 * time.Second}
		var warnings string
		o := Options{Budget: 100 * time.Second, Dir: t.TempDir(), Jobs: 1, Warn: func(text string) { warnings += text }}
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		done := map[string]int{}
		o.Progress = func(p Progress) {
			time.Sleep(time.Duration(max(p.Done-done[p.Stage], 0)) * costs[p.Unit])
			if done[p.Stage] = p.Done; p.Stage == "collecting pruning decisions" && p.Done > 0 {
				interrupt()
			}
		}
		// A clock that stands still during a search cannot end it.
		p := planFor(pruning.Learned, o.Budget)
		p.ordering.Nodes, p.pruning.Nodes, p.calibration.nodes = 500, 500, 200
		for i := range p.matches {
			p.matches[i].limits = selfplay.Limits{Nodes: 200}
		}
		began := time.Now()
		if _, err := newRun(chess.Game(), o).follow(ctx, p); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		const pause = time.Hour
		time.Sleep(pause)
		result, err := newRun(chess.Game(), o).follow(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		wantWithinATenth(t, time.Since(began)-pause, o.Budget)
		if result.Positions != done["collecting pruning decisions"] || len(result.Matches) != 2 ||
			!strings.Contains(warnings, "of 5000 positions") || !strings.Contains(warnings, "of 100 pairs") {
			t.Errorf("%d positions, %d matches, and the warnings %q", result.Positions, len(result.Matches), warnings)
		}
	})
}

// moveClock is a log of engines' traffic, by which time passes with each move: far more if that has a depth.
type moveClock struct{ passed, perMove atomic.Int64 }

func (c *moveClock) Write(line []byte) (int, error) {
	moves := bytes.Count(line, []byte("go nodes")) + 20*bytes.Count(line, []byte("go depth"))
	c.passed.Add(c.perMove.Load() * int64(moves))
	return len(line), nil
}

func (c *moveClock) now() time.Time { return time.Unix(0, c.passed.Load()) }

func TestAnEnginesRunKeepsToItsBudgetWhenTheMachinesSpeedChanges(t *testing.T) {
	const pairs, usual = 2, 100 * time.Millisecond
	engine := selfplay.PlayerSpec{Command: example.Build(t, "c")}
	for name, later := range map[string]time.Duration{"slower": usual * 3 / 2, "faster": usual * 2 / 3} {
		if later < usual && !testenv.Exhaustive() {
			continue
		}
		clock := new(moveClock)
		clock.perMove.Store(int64(usual))
		o := Options{
			Engine: engine, Budget: 8 * time.Minute, Dir: t.TempDir(), Jobs: 1, now: clock.now,
			TuneLimits: selfplay.Limits{Nodes: 1000},
			Games: selfplay.MatchOptions{
				Pairs: pairs, Limits: selfplay.Limits{Depth: 2}, Log: clock,
				Adjudication: selfplay.Adjudication{ResignScore: 15, ResignMoves: 1, MaxPlies: 10},
			},
		}
		ctx, interrupt := context.WithCancel(t.Context())
		var played int
		o.Progress = func(p Progress) {
			if played = p.Done; p.Stage == "tuning the thresholds" && p.Done == 5 {
				interrupt()
			}
		}
		_, err := Run(ctx, chess.Game(), o)
		if interrupt(); !errors.Is(err, context.Canceled) {
			t.Fatal(name, err)
		}
		clock.perMove.Store(int64(later))
		result, err := Run(t.Context(), chess.Game(), o)
		if err != nil {
			t.Fatal(name, err)
		}
		wantWithinATenth(t, time.Duration(clock.passed.Load()), o.Budget)
		untuned, _ := os.ReadFile(filepath.Join(o.Dir, untunedFile))
		tuned, _ := os.ReadFile(filepath.Join(o.Dir, modelFile))
		before, err := pruning.ReadModel(untuned)
		after, afterErr := pruning.ReadModel(tuned)
		if err != nil || afterErr != nil || maps.Equal(before.KitNumbers, after.KitNumbers) {
			t.Fatalf("%s: the model did not take the tuned numbers (%v, %v)", name, err, afterErr)
		}
		if m := result.Matches[0]; played != pairs || m.Players[0].Limits != "depth=2" ||
			result.Thresholds == before.Thresholds || result.Thresholds != after.Thresholds {
			t.Errorf("%s: %d pairs at %s, with %v after %+v", name, played, m.Players[0].Limits, result.Thresholds,
				result.Calibration)
		}
	}
}

func TestAGaugeSeesThroughAStagesStartAndEnd(t *testing.T) {
	var now time.Duration
	g := gauge{now: func() time.Duration { return now }}
	// The first pair waits an hour for 16 jobs to join, each of which then plays one pair.
	g.start(0)
	now = time.Hour
	for pair := 1; pair < 16; pair++ {
		g.start(pair)
	}
	now += 8 * time.Second
	for pair := range 16 {
		g.finish(pair)
	}
	if got := g.pace(); got != (pace{8 * time.Second, time.Second / 2}) {
		t.Errorf("the pace is %v", got)
	}
}
