package plain

import (
	"context"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/search"
)

const (
	// movesAhead is the number of moves over which the remaining time is spread.
	movesAhead = 25
	// nodesBetweenChecks take well under a millisecond, even through a network.
	nodesBetweenChecks = 16
)

// clock keeps a search within its limits.
type clock struct {
	cputime.Stopwatch
	ctx       context.Context
	nodes     uint64
	mostNodes uint64
	stopped   bool
	// budget is zero without a time limit. Saves is set if unused time is kept.
	budget time.Duration
	saves  bool
}

func startClock(ctx context.Context, limits search.Limits, side games.Side, overhead time.Duration) clock {
	c := clock{ctx: ctx, mostNodes: limits.Nodes, budget: limits.MoveTime}
	c.Stopwatch = cputime.NewStopwatch(limits.CPUClock, limits.PonderHit)
	if own := limits.Clocks[side]; own != (search.Clock{}) {
		moves := time.Duration(movesAhead)
		if limits.MovesToGo > 0 {
			moves = min(moves, time.Duration(limits.MovesToGo))
		}
		remaining := max(own.Remaining-overhead, 0)
		share := min(remaining/moves+own.Increment, remaining/2) + max(own.Byoyomi*9/10-overhead, own.Byoyomi/2)
		if c.saves = true; c.budget == 0 || share < c.budget {
			c.budget = max(share, 1)
		}
	}
	return c
}

// allowsNode counts a node, unless the search must stop.
func (c *clock) allowsNode() bool {
	if c.nodes%nodesBetweenChecks == 0 && !c.stopped {
		c.stopped = c.ctx.Err() != nil || c.budget > 0 && c.Passed(c.budget)
	}
	if c.stopped = c.stopped || c.mostNodes > 0 && c.nodes == c.mostNodes; !c.stopped {
		c.nodes++
	}
	return !c.stopped
}

// shouldFinish reports whether another depth, which takes several times as long
// as all before it, is not worth starting.
func (c *clock) shouldFinish(onlyMove bool) bool {
	return c.saves && (onlyMove && c.Passed(0) || c.Passed(c.budget/3))
}
