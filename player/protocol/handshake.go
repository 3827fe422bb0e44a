package protocol

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
)

// maxOptions bounds what an engine that declares options for ever can cost.
const maxOptions = 1 << 14

// launch starts a process, reads its declarations and sends its options.
func (e *Engine) launch(ctx context.Context) error {
	p, err := startProcess(e.path, e.config)
	if err != nil {
		return err
	}
	e.process, e.chess960, e.declared, e.told = p, false, nil, map[string]string{}
	name, other := UCI, USI
	if e.usi {
		name, other = USI, UCI
	}
	read := func(line string) error {
		if line == other+"ok" {
			return fmt.Errorf("engine %s speaks %s, but %s needs %s",
				e.Name(), strings.ToUpper(other), e.game.Name, strings.ToUpper(name))
		}
		// Stockfish and its kin say so, which spares the wait for the timeout.
		if strings.HasPrefix(line, "Unknown command") && strings.Contains(line, name) {
			return fmt.Errorf("engine %s does not speak %s, which %s needs",
				e.Name(), strings.ToUpper(name), e.game.Name)
		}
		text := e.decode(line)
		if id, ok := strings.CutPrefix(text, "id name "); ok {
			e.idName = printable(strings.TrimSpace(id))
		} else if option, ok := ParseOption(text); ok && len(e.declared) < maxOptions {
			e.declared, e.shiftJIS = append(e.declared, option), e.shiftJIS || text != line
		}
		return nil
	}
	err = e.converse(ctx, name+"\n", name+"ok", read)
	if err == nil && e.usi && strings.HasPrefix(e.idName, "Sentei ") {
		e.declared = nil
		err = e.converse(ctx, name+" "+AllOptions+"\n", name+"ok", read)
	}
	if err != nil {
		return err
	}
	e.quirks = quirksOf(e.idName, e.usi, e.declared)
	var commands strings.Builder
	for _, setting := range append(e.matchDefaults(), e.settings...) {
		commands.WriteString(e.setCommand(setting))
	}
	e.unsynced = true
	return e.tell(ctx, commands.String())
}

// synchronize sends commands and waits until the engine has dealt with them.
func (e *Engine) synchronize(ctx context.Context, commands string) error {
	e.unsynced, e.charged = false, 0
	return e.converse(ctx, commands+"isready\n", "readyok", nil)
}

// tell sends commands that have no answer.
func (e *Engine) tell(ctx context.Context, commands string) error {
	if commands == "" {
		return nil
	}
	return e.converse(ctx, commands, "", nil)
}

// converse sends commands, then shows visit each line until last, all within
// the handshake timeout. An error ends the process.
func (e *Engine) converse(ctx context.Context, commands, last string, visit func(line string) error) error {
	ctx, cancel := context.WithTimeout(ctx, e.config.timeout())
	defer cancel()
	var refusal error
	written := false
	_, err := e.exchange(ctx, []byte(commands), func(read reader) error {
		for written = true; last != "" && refusal == nil; {
			line, err := e.process.readLine(read)
			if err != nil || string(line) == last {
				return err
			}
			if bytes.HasPrefix(line, []byte("bestmove")) {
				e.strays = true
			}
			if visit != nil {
				refusal = visit(string(line))
			}
		}
		return nil
	})
	switch {
	case refusal != nil:
		e.discard()
		return refusal
	case err == nil:
		return nil
	case !written:
		return e.fail(ctx, err, "it was not reading its input")
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return e.fail(ctx, err, fmt.Sprintf("no %s within %v", last, e.config.timeout()))
	}
	return e.fail(ctx, err, "no "+last)
}
