package search

import (
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
)

// timer keeps a search to its time. Only the leading thread uses it.
type timer struct {
	cputime.Stopwatch
	allotment
	// saves is set where time not spent is kept for later moves.
	saves bool
}

// allotment is a move's time. No iteration starts after byoyomi and soft together, and the search is cut
// off at hard, unless that is zero.
type allotment struct{ byoyomi, soft, hard time.Duration }

// last returns when the last iteration may start, with the soft limit stretched to a percentage.
func (a allotment) last(stretch int) time.Duration {
	return min(a.byoyomi+a.soft/100*time.Duration(stretch), a.hard)
}

func startTimer(limits Limits, side games.Side, p *params, overhead time.Duration) *timer {
	t := &timer{Stopwatch: cputime.NewStopwatch(limits.CPUClock, limits.PonderHit)}
	if clock := limits.Clocks[side]; clock != (Clock{}) {
		t.allotment, t.saves = allot(clock, limits.MovesToGo, p, overhead), true
	}
	if limits.MoveTime > 0 && (t.hard == 0 || limits.MoveTime < t.hard) {
		t.hard = limits.MoveTime
	}
	return t
}

// allot returns the time of a move under a clock.
func allot(clock Clock, movesToGo int, p *params, overhead time.Duration) allotment {
	percent := func(d time.Duration, share int) time.Duration { return d / 100 * time.Duration(share) }
	moves := p.TimeMoves
	if movesToGo > 0 {
		moves = min(moves, movesToGo)
	}
	// Byoyomi is lost if it is not used. The overhead comes out of it first.
	byoyomi := max(clock.Byoyomi-overhead, clock.Byoyomi/2)
	remaining := max(0, clock.Remaining)
	if clock.Byoyomi == 0 {
		remaining = max(0, remaining-overhead)
	}
	share := remaining/time.Duration(moves) + percent(clock.Increment, p.TimeIncrement)
	hard := min(percent(share, p.TimeHard), percent(remaining, p.TimeMost))
	return allotment{byoyomi, min(percent(share, p.TimeSoft), hard), max(hard+byoyomi, 1)}
}

// running reports whether a time limit is in force.
func (t *timer) running() bool { return t.hard > 0 && t.Passed(0) }

// expired reports whether the search must stop now.
func (t *timer) expired() bool { return t.hard > 0 && t.Passed(t.hard) }

// shouldFinish reports whether another iteration is not worth starting, with the
// soft limit stretched to a percentage.
func (t *timer) shouldFinish(onlyMove bool, stretch int) bool {
	return t.saves && (onlyMove && t.running() || t.Passed(t.last(stretch)))
}
