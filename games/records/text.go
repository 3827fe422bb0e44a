package records

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/file/plaintext"
)

// text is a file's content as plain UTF-8. It remembers how it failed, whatever a
// game's parser makes of that.
type text struct {
	source io.Reader
	err    error
}

func newText(game *games.Game, plain io.Reader) *text {
	return &text{source: plaintext.NewReader(plain, game.LegacyEncoding)}
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}

// heldFaults bounds the faults kept back while a file has given no record: if it
// never does, one error says more than a warning for each line.
const heldFaults = 10000

// readText passes on the records that the game finds in a text, which starts with head.
func (r *reader) readText(ctx context.Context, name string, text *text, head []byte) error {
	var held []*Fault
	usable := false
reading:
	for record, err := range parse(r.game, text) {
		var bad *games.RecordError
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case text.err != nil:
			// The record in hand was cut short.
			return fileError(ctx, name, text.err)
		case err == nil:
			r.skip(held...)
			held, usable = nil, true
			if !r.yield(record, nil) {
				return errStopped
			}
		case !errors.As(err, &bad):
			return fileError(ctx, name, fmt.Errorf("%w%s", err, r.otherGame(head)))
		case r.options.Strict:
			return &Fault{name, bad.Line, fmt.Errorf("%w%s", bad.Err, r.otherGame(head))}
		case usable || len(held) == heldFaults:
			r.skip(&Fault{name, bad.Line, bad.Err})
		default:
			held = append(held, &Fault{name, bad.Line, bad.Err})
			// The rest of another game's file would only give a warning a line.
			if len(held) == heldFaults && r.otherGame(head) != "" {
				break reading
			}
		}
	}
	switch {
	case text.err != nil:
		return fileError(ctx, name, text.err)
	case usable:
		return nil
	}
	detail := r.otherGame(head)
	if detail == "" && len(held) > 0 {
		detail = fmt.Sprintf("; line %d: %v", held[0].Line, held[0].Err)
	} else if len(head) == 0 {
		detail = "; the file is empty"
	}
	return &Fault{File: name, Err: fmt.Errorf("%w of %s%s", errNoRecord, r.game.Name, detail)}
}
