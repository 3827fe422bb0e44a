// Package records reads users' files of games and positions, however they are
// compressed, encoded and arranged in folders. The game parses the text.
package records

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/sentei/sentei/games"
)

// Options adjusts reading. The zero value skips bad records in silence.
type Options struct {
	// Strict makes a bad record an error.
	Strict bool
	// OnSkip is told of each record that is skipped, and of each file in a
	// folder that has no usable record.
	OnSkip func(*Fault)
	// OnFile is told the name of each file before its records.
	OnFile func(name string)
	// Progress is told how many KiB of the files have been read. The total is 0
	// if an input is a pipe.
	Progress func(done, total int)
	// Games lists the games that a file with no usable record may belong to,
	// for the error message.
	Games []*games.Game
	// Stdin is what the path "-" reads. Nil means os.Stdin.
	Stdin io.Reader
}

func (o Options) stdin() io.Reader {
	if o.Stdin == nil {
		return os.Stdin
	}
	return o.Stdin
}

// Fault is a fault in a file.
type Fault struct {
	File string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line int
	Err  error
}

// Error names the file, the line and the cause.
func (f *Fault) Error() string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %v", f.File, f.Err)
	}
	return fmt.Sprintf("%s: line %d: %v", f.File, f.Line, f.Err)
}

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Err }

// Read streams the records at paths, in order. A path is a file, a folder, which
// stands for the game's record files in and below it, or "-" for standard input.
//
// An error ends the sequence. It is the context's error or a *Fault: a file is
// unreadable or damaged, a path has no usable record, or, under Options.Strict,
// a record is bad.
func Read(ctx context.Context, game *games.Game, paths []string, options Options) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		r := reader{game: game, options: options, yield: yield}
		if err := r.readAll(ctx, paths); err != nil && !errors.Is(err, errStopped) {
			yield(games.Record{}, err)
		}
	}
}

var (
	errStopped  = errors.New("the caller has read enough")
	errNoRecord = errors.New("no usable record")
)

// heldFaults bounds the faults kept back while a file has given no record: if it
// never does, one error says more than a warning for each line.
const heldFaults = 10000

type reader struct {
	game    *games.Game
	options Options
	yield   func(games.Record, error) bool

	bytesRead, bytesInAll int64
}

func (r *reader) readAll(ctx context.Context, paths []string) error {
	inputs, err := expand(r.game, paths, r.options.Games)
	if err != nil {
		return err
	}
	r.bytesInAll = totalSize(inputs)
	for _, input := range inputs {
		usable := false
		for _, file := range input.files {
			err := r.readFile(ctx, file)
			var fault *Fault
			switch {
			case err == nil:
				usable = true
			case input.folder && !r.options.Strict && errors.Is(err, errNoRecord) && errors.As(err, &fault):
				r.skip(fault)
			default:
				return err
			}
		}
		if !usable {
			return &Fault{File: input.path, Err: fmt.Errorf("%w of %s in this folder", errNoRecord, r.game.Name)}
		}
	}
	return nil
}

func (r *reader) readFile(ctx context.Context, path string) error {
	name := displayName(path)
	raw, err := open(path, r.options)
	if err != nil {
		return err
	}
	defer func() { _ = raw.Close() }()
	if r.options.OnFile != nil {
		r.options.OnFile(name)
	}
	plain, release, err := Unpack(&meter{ctx: ctx, source: raw, count: r.advance})
	if err != nil {
		return fileError(ctx, name, err)
	}
	defer release()
	text := newText(r.game, plain)

	var held []*Fault
	usable := false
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
			return fileError(ctx, name, fmt.Errorf("%w%s", err, r.otherGame(text.head)))
		case r.options.Strict:
			return &Fault{name, bad.Line, fmt.Errorf("%w%s", bad.Err, r.otherGame(text.head))}
		case usable || len(held) == heldFaults:
			r.skip(&Fault{name, bad.Line, bad.Err})
		default:
			held = append(held, &Fault{name, bad.Line, bad.Err})
		}
	}
	switch {
	case text.err != nil:
		return fileError(ctx, name, text.err)
	case usable:
		return nil
	}
	detail := r.otherGame(text.head)
	if detail == "" && len(held) > 0 {
		detail = fmt.Sprintf("; line %d: %v", held[0].Line, held[0].Err)
	} else if len(text.head) == 0 {
		detail = "; the file is empty"
	}
	return &Fault{File: name, Err: fmt.Errorf("%w of %s%s", errNoRecord, r.game.Name, detail)}
}

func (r *reader) skip(faults ...*Fault) {
	if r.options.OnSkip != nil {
		for _, fault := range faults {
			r.options.OnSkip(fault)
		}
	}
}

func (r *reader) advance(bytes int) {
	r.bytesRead += int64(bytes)
	if r.options.Progress != nil {
		r.options.Progress(int(r.bytesRead>>10), int(r.bytesInAll>>10))
	}
}

// otherGame ends a message with the game that the text belongs to, if another.
func (r *reader) otherGame(head []byte) string {
	if other := bestGame(head, r.options.Games); other != nil && other.Name != r.game.Name {
		return fmt.Sprintf("; it looks like %s", other.Name)
	}
	return ""
}

// meter counts what is read, and stops when its context ends.
type meter struct {
	ctx    context.Context
	source io.Reader
	count  func(bytes int)
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.source.Read(p)
	if m.count != nil {
		m.count(n)
	}
	return n, err
}
