package sentei

import (
	"context"
	"fmt"
	"time"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/selfplay"
)

// pace is how fast games go on this machine and its workers.
type pace struct {
	// Pair is how long one job takes over a pair, and Each the time from one finished pair to the next.
	Pair time.Duration `json:"pair"`
	Each time.Duration `json:"each"`
}

func (p pace) timeFor(pairs int) time.Duration { return time.Duration(pairs)*p.Each + p.Pair/2 }

func (p pace) times(ratio float64) pace {
	return pace{time.Duration(float64(p.Pair) * ratio), max(time.Duration(float64(p.Each)*ratio), 1)}
}

// gauge measures a pace by how long pairs take and how many are in play,
// which neither a stage's start nor its end distorts.
type gauge struct {
	now func() time.Duration
	// playing holds when each unfinished pair began.
	playing        map[int]time.Duration
	finished, most int
	// first is the time of the pair that was handed out first, which may have waited for a worker.
	total, first time.Duration
	firstPair    int
}

func (g *gauge) start(pair int) {
	if g.playing == nil {
		g.playing, g.firstPair = map[int]time.Duration{}, pair
	}
	g.playing[pair] = g.now()
	g.most = max(g.most, len(g.playing))
}

func (g *gauge) finish(pair int) {
	took := max(g.now()-g.playing[pair], 1)
	if g.finished, g.total = g.finished+1, g.total+took; pair == g.firstPair {
		g.first = took
	}
	delete(g.playing, pair)
}

func (g *gauge) pace() pace {
	total, pairs := g.total, g.finished
	if g.first > 0 && pairs > 1 {
		total, pairs = total-g.first, pairs-1
	}
	pair := total / time.Duration(max(pairs, 1))
	return pace{pair, max(pair/time.Duration(max(g.most, 1)), 1)}
}

// matchPace is what the final match's would now be.
func (e *engineRun) matchPace() pace {
	if e.TuneLimits == (selfplay.Limits{}) {
		return e.TunePace
	}
	// Only the ratio of the games' lengths is taken from the short timing.
	return e.TunePace.times(float64(e.MatchPace.Pair) / float64(max(e.Pace.Pair, 1)))
}

const (
	// timedPairs give the mean length of a game to a few percent.
	timedPairs = 40
	// mostMatchShare leaves the time to learn a model.
	mostMatchShare = aimedShare - timingShare - orderingShare - pruningShare - trainingShare
)

// checkOpenings sets the final match up and plays nothing, so that a bad book is found before the budget is spent.
func (e *engineRun) checkOpenings(ctx context.Context) error {
	o := e.finalGames()
	if len(o.Openings) == 0 {
		return nil
	}
	o.Jobs, o.Workers, o.Warn = 1, nil, func(string) {}
	return e.audit(ctx, selfplay.AuditOptions{
		Engine: e.withModel(""), Match: o,
		Next: func(int) (none selfplay.AuditedPair, more bool) { return none, false },
	})
}

// timeMatch plays a few games like the final match's, to see before any other work whether the budget holds it.
func (e *engineRun) timeMatch(ctx context.Context) error {
	if e.MatchPace.Pair > 0 || e.Games.Pairs == 0 && e.TuneLimits == (selfplay.Limits{}) {
		return nil
	}
	g, until := gauge{now: e.spent}, e.spent()+e.share(timingShare)
	progress := e.progress("timing the final match", "pairs", nil)
	o := e.finalGames()
	o.Seed = ^o.Seed
	err := e.audit(ctx, selfplay.AuditOptions{
		Engine: e.withModel(""), Match: o, Check: func([]byte) error { return nil },
		Next: func(jobs int) (selfplay.AuditedPair, bool) {
			pair := selfplay.AuditedPair{Number: g.finished + len(g.playing)}
			hopeless := g.finished > 1 && g.pace().timeFor(e.Games.Pairs) > 2*e.Budget
			if pair.Number >= jobs && (pair.Number >= timedPairs || e.spent()+g.pace().Pair/2 > until || hopeless) {
				return pair, false
			}
			g.start(pair.Number)
			return pair, true
		},
		Keep: func(pair selfplay.AuditedPair, _ []byte) error {
			g.finish(pair.Number)
			progress(g.finished, 0)
			return nil
		},
	})
	if err != nil {
		return fmt.Errorf("time the final match: %w", err)
	}
	e.MatchPace = g.pace()
	return e.checkRoom()
}

// checkRoom refuses a final match that leaves no time to learn a model.
func (e *engineRun) checkRoom() error {
	needed := e.MatchPace.timeFor(e.Games.Pairs)
	if e.Games.Pairs == 0 || needed <= e.share(mostMatchShare) {
		return nil
	}
	err := fmt.Errorf("a final match of %d pairs at %s takes about %s, and so needs a budget of %s, "+
		"or more to leave time for tuning", e.Games.Pairs, e.matchLimits(), needed.Round(time.Second),
		(needed/mostMatchShare*100 + time.Second).Truncate(time.Second))
	if e.Workers != nil {
		e.Warn(err.Error() + "; the run overruns its budget unless more workers join")
		return nil
	}
	return invalid.Options(err)
}
