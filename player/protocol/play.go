package protocol

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Play asks the engine for a move, and waits until ctx ends. If ctx's deadline
// passes the error is ErrStall; if ctx is cancelled it is ctx's own.
//
// Result.Elapsed, which is set on failure too, runs from the write of go or
// ponderhit to the read of bestmove. Under Limits.CPUClock, which goes with no
// time limit, it is the engine's ProcessorTime where that is known.
func (e *Engine) Play(ctx context.Context, turn search.Turn) (search.Result, error) {
	// The opponent's kind of clock is never sent, so it cannot trouble the engine.
	own := turn.Limits
	own.Clocks[turn.Position.Side().Other()] = search.Clock{}
	if err := e.checkMove(own); err != nil {
		return search.Result{}, err
	}
	if err := e.prepare(ctx); err != nil {
		return search.Result{}, err
	}
	result, err := e.ask(ctx, turn)
	// Pondering starts out of the reach of ctx, which it outlasts.
	if err == nil && e.config.Ponder {
		e.startPondering(turn.Limits, result)
	}
	return result, err
}

func (e *Engine) ask(ctx context.Context, turn search.Turn) (search.Result, error) {
	hit, err := e.resolvePondering(ctx, turn)
	if err != nil {
		return search.Result{}, e.fail(ctx, err, "no bestmove after pondering")
	}
	e.request = e.request[:0]
	if err := e.follow(turn); err != nil {
		return search.Result{}, err
	}
	if hit {
		e.request = append(e.request, "ponderhit\n"...)
	} else {
		e.request = e.appendSearch(e.request, turn.Limits, false, e.expectReply())
	}

	elapsed, err := e.timeExchange(ctx, turn.Limits.CPUClock)
	if err != nil {
		return search.Result{Elapsed: elapsed},
			e.fail(ctx, err, fmt.Sprintf("no bestmove after %v", elapsed.Round(time.Millisecond)))
	}
	if e.heard != nil {
		e.heard.copyFrom(&e.reply)
	}
	result, err := e.interpret()
	result.Elapsed = elapsed
	return result, err
}

// follow brings the line up to the turn.
func (e *Engine) follow(turn search.Turn) error {
	if turn.Start == nil {
		turn.Start, turn.Moves = turn.Position, nil
	}
	if !e.line.continues(turn) {
		start := turn.Start.Clone()
		if err := e.agreeOnChess960(start); err != nil {
			return err
		}
		e.line.begin(e.game, start)
		e.reply.previous = e.reply.previous[:0]
	}
	for _, m := range turn.Moves[len(e.line.moves):] {
		e.line.push(m)
	}
	return nil
}

// agreeOnChess960 has the engine and the position spell castling alike.
func (e *Engine) agreeOnChess960(start games.Position) error {
	variant, ok := start.(Chess960Position)
	if !ok {
		return nil
	}
	option, declared := lookUp(e.declared, Chess960Option)
	on := variant.Chess960() || slices.Contains(e.settings, Setting{option.Name, "true"})
	if on && !declared {
		return fmt.Errorf("engine %s cannot play Chess960: it has no option %s", e.Name(), Chess960Option)
	}
	variant.SetChess960(on)
	if on != e.chess960 {
		e.request = append(e.request, e.setCommand(Setting{option.Name, strconv.FormatBool(on)})...)
	}
	return nil
}

// expectReply readies the reply for a new search, and reports whether that
// search must be fenced off from earlier output by an isready.
//
// UCI allows one at any time. USI engines may take it as the end of the game
// and clear their tables, so there it is kept for engines that have strayed.
// For the others, what has arrived is dropped, and so is a late copy of the
// last answer.
func (e *Engine) expectReply() (fence bool) {
	if e.usi && (e.process.skipPending() || e.reply.strayed) {
		e.strays = true
	}
	fence = !e.usi || e.strays
	e.reply.reset(fence)
	return fence
}

// timeExchange sends the request and waits for the answer.
func (e *Engine) timeExchange(ctx context.Context, cpuClock bool) (time.Duration, error) {
	// The kernel books a running thread's time only now and then. Counting from
	// the last move's reading charges to this move what that one missed.
	before := e.charged
	if cpuClock && before == 0 {
		before, cpuClock = e.ProcessorTime()
	}
	e.charged = 0

	sent, err := e.exchange(ctx, e.request, e.awaitReply)
	if err != nil {
		return time.Since(sent), err
	}
	e.process.usualSearch += (e.reply.received.Sub(sent) - e.process.usualSearch) / 16
	if cpuClock {
		if after, ok := e.ProcessorTime(); ok {
			e.charged = after
			return after - before, nil
		}
	}
	return max(0, e.reply.received.Sub(sent)), nil
}

// interpret checks the reply against the rules.
func (e *Engine) interpret() (search.Result, error) {
	result, variation := e.reply.report(e.usi)
	p, text := e.line.position, string(e.reply.move)
	e.reply.previous = e.reply.previous[:0]
	move, err := p.ParseMove(text)
	if err == nil {
		// A side cannot make the same move twice running, unless it passes.
		if move != games.Pass {
			e.reply.previous = append(e.reply.previous, text...)
		}
		result.Move, result.PV = move, legalVariation(p, move, variation)
		return result, nil
	}
	switch text {
	case "resign":
		return result, nil
	case "win":
		if games.Declared(p).Result != games.Undecided {
			result.Declare = true
			return result, nil
		}
		err = errors.New("the position allows no declaration")
	case "0000", "(none)", "none":
		if len(p.Moves(games.All, nil)) == 0 {
			return result, nil
		}
	}
	detail := fmt.Sprintf("%q in %s: %s", printable(text), p, printable(err.Error()))
	return result, e.process.fault(ErrIllegalMove, e.Name(), detail)
}

// legalVariation returns as much of the text as is a legal line from best on.
func legalVariation(p games.Position, best games.Move, text []byte) []games.Move {
	// The shortest move and its space take this many bytes.
	const moveBytes = 5
	line := append(make([]games.Move, 0, min(len(text)/moveBytes, games.MaxPly)+1), best)
	word, text := cutWord(text)
	if string(word) != p.FormatMove(best) {
		return line
	}
	for status := p.Make(best); len(line) < games.MaxPly; {
		if word, text = cutWord(text); len(word) == 0 ||
			status.Verdict != games.Open && p.Outcome().Result != games.Undecided {
			break
		}
		move, err := p.ParseMove(string(word))
		if err != nil {
			break
		}
		line, status = append(line, move), p.Make(move)
	}
	for range line {
		p.Unmake()
	}
	return line
}
