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

// paceOf measures a match that started pairs for some time.
func paceOf(match *selfplay.Pairing, budget time.Duration) pace {
	pairs := time.Duration(max(match.Games/2, 1))
	pair := max(time.Duration((match.Players[0].Seconds+match.Players[1].Seconds)*float64(time.Second))/pairs, 1)
	// Each job went on for about half a pair after that time, and played one at least.
	return pace{pair, max(max(budget+pair/2, pair)/pairs, 1)}
}

func (p pace) timeFor(pairs int) time.Duration { return time.Duration(pairs)*p.Each + p.Pair }

// timeMatch plays a few games like the final match's, to see before any other work whether the budget holds it.
func (e *engineRun) timeMatch(ctx context.Context) error {
	if e.MatchPace.Pair > 0 || e.Games.Pairs == 0 && e.TuneLimits == (selfplay.Limits{}) {
		return nil
	}
	o := e.finalGames()
	o.Pairs, o.Budget, o.Seed = 0, min(e.share(1), 10*time.Second), ^o.Seed
	match, err := e.against(ctx, "timing the final match", "", "", o)
	if err != nil {
		return fmt.Errorf("time the final match: %w", err)
	}
	e.MatchPace = paceOf(match.Pairing, o.Budget)
	return e.checkRoom()
}

// checkRoom refuses a final match that leaves no time to learn a model.
func (e *engineRun) checkRoom() error {
	const matchShare = 100 - orderingShare - pruningShare - trialShare - trainingShare
	needed := e.MatchPace.timeFor(e.Games.Pairs)
	if e.Games.Pairs == 0 || needed <= e.share(matchShare) {
		return nil
	}
	err := fmt.Errorf("a final match of %d pairs at %s takes about %s, and so needs a budget of %s, "+
		"or more to leave time for tuning", e.Games.Pairs, e.matchLimits(), needed.Round(time.Second),
		(needed/matchShare*100 + time.Second).Truncate(time.Second))
	if e.Workers != nil {
		e.Warn(err.Error() + "; the run overruns its budget unless more workers join")
		return nil
	}
	return invalid.Options(err)
}
