package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/sentei/sentei/games"
)

// The ways in which an engine loses by its own fault. They come in a *Fault.
var (
	// ErrCrash means that the process ended or closed a pipe.
	ErrCrash = errors.New("crashed")
	// ErrStall means that a deadline passed. The error is also a
	// context.DeadlineExceeded.
	ErrStall = errors.New("stalled")
	// ErrIllegalMove means that the answer was neither a legal move, a
	// resignation nor a valid declaration.
	ErrIllegalMove = errors.New("made an illegal move")
)

// Fault is an engine's failure, with the evidence.
type Fault struct {
	// Kind is ErrCrash, ErrStall or ErrIllegalMove.
	Kind error
	// Engine is the player's name, and Detail one line on what happened.
	Engine, Detail string
	// Output and Errors are the last lines on the engine's two streams.
	Output, Errors []string
}

// Error says what happened, then quotes the engine on further lines.
func (f *Fault) Error() string {
	text := fmt.Sprintf("engine %s %v: %s", f.Engine, f.Kind, f.Detail)
	if len(f.Output)+len(f.Errors) == 0 {
		return text + "; it printed nothing"
	}
	if len(f.Output) > 0 {
		text += "\n  its last output:\n    " + strings.Join(f.Output, "\n    ")
	}
	if len(f.Errors) > 0 {
		text += "\n  its last error output:\n    " + strings.Join(f.Errors, "\n    ")
	}
	return text
}

// Is matches the fault's kind.
func (f *Fault) Is(target error) bool {
	return target == f.Kind || f.Kind == ErrStall && target == context.DeadlineExceeded
}

// fail ends the process after the pipe error cause, and says whose fault it was.
func (e *Engine) fail(ctx context.Context, cause error, detail string) error {
	p := e.process
	defer e.discard()
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case isTimeout(cause):
		return p.fault(ErrStall, e.Name(), detail)
	}
	detail += " (" + p.postMortem() + ")"
	if e.pondering == nil {
		p.skipPending()
	}
	return p.fault(ErrCrash, e.Name(), detail)
}

func (p *process) fault(kind error, name, detail string) *Fault {
	return &Fault{
		Kind: kind, Engine: name, Detail: detail, Output: p.output.tail.lines(), Errors: p.errors.tail.lines(),
	}
}

// How much of a stream an error quotes.
const (
	tailBytes = 2048
	tailLines = 6
	tailWidth = 200
)

// tail keeps the end of a stream.
type tail struct {
	mutex sync.Mutex
	data  []byte
}

func (t *tail) add(data []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.data) > 4*tailBytes {
		t.data = append(t.data[:0], t.data[len(t.data)-tailBytes:]...)
	}
	t.data = append(t.data, data[max(0, len(data)-tailBytes):]...)
}

func (t *tail) lines() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	lines := strings.FieldsFunc(string(t.data), func(r rune) bool { return r == '\n' || r == '\r' })
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return lines
}

// printable shortens an engine's text and keeps it from steering a terminal.
func printable(text string) string {
	if len(text) > tailWidth {
		text = text[:tailWidth] + "..."
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Ending returns NoEnding for an error that is no engine's fault.
func Ending(err error) games.Ending {
	switch {
	case errors.Is(err, ErrCrash):
		return games.Crash
	case errors.Is(err, ErrStall):
		return games.Stall
	case errors.Is(err, ErrIllegalMove):
		return games.IllegalMove
	}
	return games.NoEnding
}
