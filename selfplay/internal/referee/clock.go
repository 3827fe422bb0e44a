package referee

import (
	"cmp"
	"context"
	"time"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

// clock is one player's time in one game.
type clock struct {
	player.Limits
	// left is negative after an overrun within the margin. The debt stands, so
	// the margin is granted once a game and not once a move.
	left  time.Duration
	moves int
}

func newClock(limits player.Limits) clock {
	return clock{Limits: limits, left: cmp.Or(limits.Time, limits.Increment)}
}

// allowance returns the most that the next move may take, if there is a most.
func (c *clock) allowance() (allowed time.Duration, timed bool) {
	return c.MoveTime + c.left + c.Byoyomi, c.Timed()
}

func (c *clock) charge(elapsed time.Duration) {
	if !c.HasClock() {
		return
	}
	c.left += c.Increment - elapsed
	if c.Byoyomi > 0 {
		c.left = max(c.left, 0)
	}
	if c.moves++; c.Moves > 0 && c.moves%c.Moves == 0 {
		c.left += c.Time
	}
}

// face is the clock as a player is told it.
func (c *clock) face() search.Clock {
	face := search.Clock{Remaining: c.left, Increment: c.Increment, Byoyomi: c.Byoyomi}
	if c.Byoyomi == 0 {
		// Many engines take a time of zero for no limit.
		face.Remaining = max(face.Remaining, time.Millisecond)
	}
	return face
}

func (c *clock) movesToGo() int {
	if c.Moves == 0 {
		return 0
	}
	return c.Moves - c.moves%c.Moves
}

// alarm gives deadlines to the moves of one game. A timer for every move would
// wake a thread for every move, so one serves for as long as it is near enough.
type alarm struct {
	ctx    context.Context
	cancel context.CancelFunc
	rings  time.Time
}

// after returns a context that ends after the wait, or up to a sixteenth later.
// The parent must be the same in every call.
func (a *alarm) after(parent context.Context, wait time.Duration) context.Context {
	latest := wait + wait/16
	if left := time.Until(a.rings); left < wait || left > latest {
		a.stop()
		a.rings = time.Now().Add(latest)
		a.ctx, a.cancel = context.WithDeadline(parent, a.rings)
	}
	return a.ctx
}

func (a *alarm) stop() {
	if a.cancel != nil {
		a.cancel()
	}
}
