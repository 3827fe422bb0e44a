package selfplay

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/internal/spsa"
	"github.com/sentei/sentei/search"
)

// tuner is a tuning run in progress.
type tuner struct {
	TuneOptions
	// match is the player against itself. It is never played as such: it lends
	// its referee, book and jobs.
	match *match
	// heldOut is the part of the book that only the closing match plays.
	heldOut *book

	schedule spsa.Schedule
	params   []spsa.Param
	// untuned differs from a parameter's Start where the range excludes it.
	untuned []float64

	// mutex guards what follows, and the options' callbacks.
	mutex sync.Mutex
	// turn is signalled when a pair has finished, and when the run fails.
	turn      sync.Cond
	journal   *journal.Journal
	optimizer *spsa.Optimizer
	// outcomes goes by pair. One that has not finished has no Budget.
	outcomes []spsa.Outcome
	// Of the pairs, next is the first not handed out, and learned the first that
	// the optimizer has not seen. done counts those within Pairs that have finished.
	next, learned, done int
}

// trial is a pair to play, with the values of each seat.
type trial struct {
	pair   int
	values [2][]float64
}

func (t *tuner) play(ctx context.Context, first *job) error {
	t.optimizer = spsa.New(t.params, t.schedule, t.match.Seed)
	t.warnOfLoad()
	t.report()
	jobs := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for i := range min(t.match.Jobs, t.Pairs-t.done, spsa.Window(t.Pairs)) {
		j := first
		if i > 0 {
			j = t.match.newJob()
		}
		jobs.Go(func(ctx context.Context) (err error) {
			defer j.close()
			if fault := panics.Try(func() { err = t.work(ctx, j) }); fault != nil {
				return fmt.Errorf("internal error in a game: %w", fault.AsError())
			}
			return err
		})
	}
	return jobs.Wait()
}

func (t *tuner) warnOfLoad() {
	m := t.match
	if window := spsa.Window(t.Pairs); m.Jobs > window && t.Pairs > window {
		m.Warn(fmt.Sprintf("a run of %d pairs keeps at most %d jobs busy; a longer one can use more", t.Pairs, window))
	}
	m.warnOfCores()
	if len(t.outcomes) > t.Pairs {
		m.Warn(fmt.Sprintf("%s holds more pairs than were asked for; only the first %d count", t.Dir, t.Pairs))
	}
}

func (t *tuner) work(ctx context.Context, j *job) error {
	defer context.AfterFunc(ctx, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.turn.Broadcast()
	})()
	var current trial
	for i, s := range j.seats {
		s.prepare = func(player search.Player) error { return t.configure(player, current.values[i]) }
	}
	for {
		var ok bool
		if current, ok = t.take(ctx); !ok {
			return ctx.Err()
		}
		opening, err := j.opening(ctx, tuningOpenings, current.pair)
		if err != nil {
			return err
		}
		played, err := j.referee.playPair(ctx, opening, j.seats[0], j.seats[1])
		if err == nil {
			err = t.commit(current.pair, played)
		}
		if err != nil {
			return err
		}
	}
}

// take returns the next pair to play, if there is one. Its values come from
// exactly the results that are a window or more behind it, even if later ones are
// in. So they do not depend on the number of jobs, or on an interruption.
func (t *tuner) take(ctx context.Context) (trial, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for ctx.Err() == nil && t.next < t.Pairs {
		switch {
		case t.finished(t.next):
			t.next++
		case t.learned > t.next-spsa.Window(t.Pairs):
			plus, minus := t.optimizer.Propose(t.next, t.Pairs)
			t.next++
			return trial{t.next - 1, [2][]float64{plus, minus}}, true
		case t.finished(t.learned):
			t.optimizer.Learn(t.learned, t.outcomes[t.learned].Budget, t.outcomes[t.learned].Result)
			t.learned++
		default:
			t.turn.Wait()
		}
	}
	return trial{}, false
}

func (t *tuner) configure(player search.Player, values []float64) (err error) {
	for i, p := range t.params {
		switch player := player.(type) {
		case *search.Searcher:
			err = player.Set(p.Name, int(values[i]))
		case *protocol.Engine:
			err = player.SetOption(p.Name, spsa.Format(values[i]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// commit stores a pair as soon as it has finished.
func (t *tuner) commit(pair int, played playedPair) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	e := tuneEntry{Pair: pair, Budget: t.Pairs, Points: played.points()}
	if t.journal != nil {
		if err := t.journal.Append(e); err != nil {
			return err
		}
	}
	for _, g := range played {
		if g.fault != "" {
			t.match.warnAtMost(faultsShown, string(g.Outcome.Ending),
				fmt.Sprintf("%s lost a game of tuning pair %d (%s), which counts against its values: %s", t.Player.name(), pair+1, g.Outcome.Ending, g.fault))
		}
	}
	t.record(e)
	t.turn.Broadcast()
	t.report()
	return nil
}

func (t *tuner) record(e tuneEntry) {
	for len(t.outcomes) <= e.Pair {
		t.outcomes = append(t.outcomes, spsa.Outcome{})
	}
	t.outcomes[e.Pair] = spsa.Outcome{Budget: e.Budget, Result: e.Points - 2}
	if e.Pair < t.Pairs {
		t.done++
	}
}

func (t *tuner) finished(pair int) bool { return pair < len(t.outcomes) && t.outcomes[pair].Budget > 0 }

// settled returns the outcomes up to the first that is missing.
func (t *tuner) settled() []spsa.Outcome {
	outcomes := t.outcomes[:min(len(t.outcomes), t.Pairs)]
	if gap := slices.Index(outcomes, spsa.Outcome{}); gap >= 0 {
		return outcomes[:gap]
	}
	return outcomes
}

func (t *tuner) report() {
	if t.Progress != nil {
		t.Progress(t.done, t.Pairs)
	}
}
