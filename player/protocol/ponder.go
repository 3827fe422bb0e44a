package protocol

import (
	"context"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// pondering is a search on the opponent's time. Its goroutine keeps the pipe
// from filling, and owns the reply until done is closed.
type pondering struct {
	expected [2]games.Move // the engine's move, and the answer that it expects
	done     chan struct{}
	err      error
}

// startPondering lets the engine think about the answer that it expects. A
// pipe that breaks meanwhile is reported by the next move.
func (e *Engine) startPondering(limits search.Limits, result search.Result) {
	limits, timed := nextLimits(limits, e.line.position.Side(), result.Elapsed)
	if !timed || result.Move == games.NoMove || len(e.reply.ponder) == 0 {
		return
	}
	defer e.line.rewinder()()
	position := e.line.position
	if e.line.push(result.Move); position.Outcome().Result != games.Undecided {
		return
	}
	expected, err := position.ParseMove(string(e.reply.ponder))
	if err != nil {
		return
	}
	if e.line.push(expected); position.Outcome().Result != games.Undecided {
		return
	}
	e.request = e.appendSearch(e.request[:0], limits, true, e.expectReply())
	p, job := e.process, &pondering{expected: [2]games.Move{result.Move, expected}, done: make(chan struct{})}
	e.pondering, e.charged = job, 0
	p.stdout.joinPoller()
	p.stdin.setDeadline(time.Now().Add(e.config.timeout()))
	defer p.stdin.setDeadline(time.Time{})
	if job.err = p.write(e.request); job.err != nil {
		close(job.done)
		return
	}
	go func() {
		defer close(job.done)
		job.err = e.reply.await(p, p.stdout.read)
	}()
}

// nextLimits foresees the limits of the mover's next turn, and reports whether
// pondering can save it any time.
func nextLimits(l search.Limits, mover games.Side, spent time.Duration) (search.Limits, bool) {
	// What the clock is refilled with is not known here.
	if l.MovesToGo == 1 {
		return l, false
	}
	l.MovesToGo, l.Moves = max(0, l.MovesToGo-1), nil
	clock := &l.Clocks[mover]
	if *clock == (search.Clock{}) {
		return l, l.MoveTime > 0
	}
	clock.Remaining = max(0, clock.Remaining-spent) + clock.Increment
	return l, *clock != (search.Clock{})
}

// resolvePondering reports whether the engine is pondering on this very turn.
// If it is not, any pondering is stopped and its answer dropped.
func (e *Engine) resolvePondering(ctx context.Context, turn search.Turn) (hit bool, err error) {
	job := e.pondering
	if job == nil {
		return false, nil
	}
	defer e.process.watch(ctx).release()
	select {
	case <-job.done:
		e.strays = true // it answered before ponderhit
	default:
		if plies := len(e.line.moves); e.line.continues(turn) && len(turn.Moves) == plies+2 &&
			[2]games.Move(turn.Moves[plies:]) == job.expected && len(turn.Limits.Moves) == 0 {
			return true, nil
		}
		if err := e.process.write([]byte("stop\n")); err != nil {
			return false, err
		}
	}
	return false, e.awaitReply(e.process.stdout.read)
}

// awaitReply waits for the bestmove of the search in progress.
func (e *Engine) awaitReply(read reader) error {
	job := e.pondering
	if job == nil {
		return e.reply.await(e.process, read)
	}
	<-job.done
	e.pondering = nil
	return job.err
}

// abandonPondering stops any pondering, if need be by ending the process.
func (e *Engine) abandonPondering(ctx context.Context) {
	if e.pondering == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, e.config.timeout())
	defer cancel()
	if _, err := e.resolvePondering(ctx, search.Turn{}); err != nil {
		e.discard()
	}
}
