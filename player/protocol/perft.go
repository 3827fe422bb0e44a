package protocol

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Perft has the engine count the move paths from the end of a line, by the "go
// perft" of Stockfish and its kin, which neither protocol defines. The time is as
// in Play.
func (e *Engine) Perft(
	ctx context.Context, line games.Record, depth int, cpuClock bool,
) (nodes uint64, elapsed time.Duration, err error) {
	if err := e.prepare(ctx); err != nil {
		return 0, 0, err
	}
	e.request = e.request[:0]
	e.line.forget()
	if err := e.follow(search.Turn{Position: line.Final(), Start: line.Start, Moves: line.Moves}); err != nil {
		return 0, 0, err
	}
	if err := e.synchronize(ctx, fmt.Sprintf("%s%s\n", e.request, e.line.command)); err != nil {
		return 0, 0, err
	}
	p := e.process
	defer p.watch(ctx).release()
	before, counted := e.ProcessorTime()
	sent := time.Now()
	for err = p.write(fmt.Appendf(nil, "go perft %d\n", depth)); err == nil; {
		var text []byte
		if text, err = p.readLine(p.stdout.read); bytes.HasPrefix(text, []byte("bestmove")) {
			return 0, 0, fmt.Errorf("engine %s does not know \"go perft\": it answered with a move", e.Name())
		}
		count, found := bytes.CutPrefix(text, []byte("Nodes searched:"))
		if nodes, err := strconv.ParseUint(string(bytes.TrimSpace(count)), 10, 64); found && err == nil {
			elapsed = time.Since(sent)
			if after, ok := e.ProcessorTime(); ok && counted && cpuClock {
				elapsed = after - before
			}
			return nodes, elapsed, nil
		}
	}
	return 0, 0, e.fail(ctx, err, `no "Nodes searched" after "go perft"`)
}
