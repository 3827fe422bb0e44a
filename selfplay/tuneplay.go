package selfplay

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/tunable"
)

// tuner is a tuning run in progress.
type tuner struct {
	TuneOptions
	// match is the player against itself. It is never played as such: it lends
	// its referee, book and jobs.
	match *match
	// heldOut is the part of the book that only the closing match plays.
	heldOut *openings.Book

	schedule spsa.Schedule
	chosen   tunable.Selection

	// mutex guards what follows, and the options' callbacks.
	mutex sync.Mutex
	// turn is signalled when a pair has finished.
	turn      sync.Cond
	journal   *journal.Journal
	optimizer *spsa.Optimizer
	// outcomes goes by pair. One that has not finished has no Budget.
	outcomes []spsa.Outcome
	// Of the pairs, next is the first not handed out, and learned the first that
	// the optimizer has not seen. done counts those within Pairs that have finished.
	next, learned, done int
	// last is Pairs, until there are Enough.
	last     int
	forfeits forfeitCount
}

func (t *tuner) play(ctx context.Context, first *job) error {
	t.optimizer = spsa.New(t.chosen.Params, t.schedule, t.match.Seed)
	t.warnOfLoad()
	t.report()
	if t.forfeits.hopeless() {
		return t.forfeitsError()
	}
	t.match.stream = openings.ForTuning
	for _, p := range t.chosen.Params {
		t.match.tuned = append(t.match.tuned, p.Name)
	}
	stage := t.match.stage(ctx, first)
	stage.Take, stage.Commit = t.take, t.commit
	if err := stage.Run(ctx); err != nil || !t.forfeits.decisive() {
		return err
	}
	return t.forfeitsError()
}

func (t *tuner) forfeitsError() error {
	return fmt.Errorf("%w: %s forfeited %d of %d tuning games",
		ErrForfeits, t.Player.Label(), t.forfeits.forfeits, t.forfeits.games)
}

func (t *tuner) warnOfLoad() {
	m := t.match
	m.warnOfCores()
	if len(t.outcomes) > t.Pairs {
		m.Warn(fmt.Sprintf("%s holds more pairs than were asked for; only the first %d count", t.Dir, t.Pairs))
	}
}

// take returns the next pair to play, if there is one. Its values come from
// exactly the results that are a window or more behind it, even if later ones are
// in. So they do not depend on the number of jobs, or on an interruption.
func (t *tuner) take(ctx context.Context, jobs int) (trial, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	window := t.window(jobs)
	if jobs > window && t.Pairs > window {
		t.match.warnAtMost(1, "window",
			fmt.Sprintf("a run of %d pairs keeps at most %d jobs busy; a longer one can use more", t.Pairs, window))
	}
	if t.Enough != nil && t.last == t.Pairs && t.Enough() {
		t.last = min(max(t.next, len(t.outcomes)), t.Pairs)
	}
	for ctx.Err() == nil && t.next < t.last {
		switch {
		case t.finished(t.next):
			t.next++
		case t.learned > t.next-window:
			plus, minus := t.optimizer.Propose(t.next, t.Pairs)
			t.next++
			return trial{t.next - 1, [2][]float64{plus, minus}}, true
		case t.finished(t.learned):
			t.optimizer.Learn(t.learned, t.outcomes[t.learned].Budget, t.outcomes[t.learned].Result)
			t.learned++
		default:
			await(ctx, &t.turn)
		}
	}
	return trial{}, false
}

// window is how many pairs may be in play. Timed games never repeat anyway, so there
// it grows until a long pair holds no other job up.
func (t *tuner) window(jobs int) int {
	window := spsa.Window(t.Pairs)
	if t.match.Players[0].Limits.Timed() {
		window = max(window, min(3*jobs, t.Pairs/8))
	}
	return window
}

// commit stores a pair as soon as it has finished.
func (t *tuner) commit(_ trial, played *matchlog.Entry) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	e := matchlog.TuneEntry{Pair: played.Pair, Budget: t.Pairs, Points: played.Points(), Forfeits: played.Forfeits()}
	if t.journal != nil {
		if err := t.journal.Append(e); err != nil {
			return err
		}
	}
	for _, g := range played.Games {
		if g.Fault != "" {
			t.match.warnAtMost(faultsShown, string(g.Ending),
				fmt.Sprintf("%s lost a game of tuning pair %d (%s), which counts against its values: %s",
					t.Player.Label(), e.Pair+1, g.Ending, g.Fault))
		}
	}
	t.match.warnOfLimits(played)
	t.record(e)
	t.turn.Broadcast()
	t.report()
	if t.forfeits.hopeless() {
		return t.forfeitsError()
	}
	return t.match.streak.observe(played)
}

func (t *tuner) record(e matchlog.TuneEntry) {
	for len(t.outcomes) <= e.Pair {
		t.outcomes = append(t.outcomes, spsa.Outcome{})
	}
	t.outcomes[e.Pair] = e.Outcome()
	t.forfeits = forfeitCount{t.forfeits.forfeits + e.Forfeits, t.forfeits.games + 2}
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
