// Package records reads users' files of games and positions, however they are
// compressed, encoded and arranged in folders. The game parses the text.
package records

import (
	"bufio"
	"bytes"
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
	// OnBook is told, after OnFile, that the file is an opening book. Its records
	// are then walks through it, in the order in which they were drawn.
	OnBook func()
	// BookPlies is the length of those walks. Zero means DefaultBookPlies.
	BookPlies int
	// Seed chooses the walks.
	Seed uint64
	// EnoughWalks ends a book's walks, given their number and plies so far. A caller that
	// samples evenly needs it, since only the order of the walks shows their weights.
	EnoughWalks func(walks, plies int) bool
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

// Read streams the records at paths, in order. A path is a file, "-" for standard
// input, or a folder or zip archive, which stands for the game's record files in it.
//
// An error ends the sequence. It is the context's error or a *Fault: a file is
// unreadable or damaged, a path has no usable record, or, under Options.Strict,
// a record is bad.
func Read(ctx context.Context, game *games.Game, paths []string, options Options) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		r := reader{game: game, options: options, yield: yield}
		r.onBook = r.walk
		if err := r.readAll(ctx, paths); err != nil && !errors.Is(err, errStopped) {
			yield(games.Record{}, err)
		}
	}
}

var (
	errStopped  = errors.New("the caller has read enough")
	errNoRecord = errors.New("no usable record")
)

type reader struct {
	game    *games.Game
	options Options
	yield   func(games.Record, error) bool
	onBook  func(context.Context, games.Book) error

	bytesRead, bytesInAll int64
	// books counts those in the current file.
	books int
}

func (r *reader) readAll(ctx context.Context, paths []string) error {
	inputs, err := expand(r.game, paths, r.options.Games)
	if err != nil {
		return err
	}
	r.bytesInAll = totalSize(inputs)
	read := func(path string) error { return r.readFile(ctx, path) }
	for _, input := range inputs {
		if input.folder {
			err = readEach(r, input.path, "folder", input.files, read)
		} else {
			err = read(input.path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readEach reads the files of a folder or an archive, of which one must be usable.
func readEach[F any](r *reader, name, container string, files []F, read func(F) error) error {
	usable := false
	for _, file := range files {
		err := read(file)
		var fault *Fault
		switch {
		case err == nil:
			usable = true
		case errors.Is(err, errNoMember):
			// An archive of other things is like a folder of them.
		case !r.options.Strict && errors.Is(err, errNoRecord) && errors.As(err, &fault):
			r.skip(fault)
		default:
			return err
		}
	}
	if !usable {
		return &Fault{File: name, Err: fmt.Errorf("%w of %s in this %s", errNoRecord, r.game.Name, container)}
	}
	return nil
}

func (r *reader) readFile(ctx context.Context, path string) error {
	name := displayName(path)
	r.books = 0
	raw, err := open(path, r.options)
	if err != nil {
		return err
	}
	defer func() { _ = raw.Close() }()
	source := bufio.NewReader(raw)
	start, err := source.Peek(4)
	file, _ := raw.(*os.File)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return fileError(ctx, name, err)
	case IsArchive(start) && ReadOnce(path):
		return r.readSpooled(ctx, name, source)
	case IsArchive(start):
		return r.readArchive(ctx, name, file)
	}
	allowed := new(allowance)
	return r.readStream(ctx, name, &meter{ctx, counter{source, &allowed.packed}, r.advance}, allowed)
}

// readStream reads one file, which may be in an archive.
func (r *reader) readStream(ctx context.Context, name string, raw io.Reader, allowed *allowance) error {
	if r.options.OnFile != nil {
		r.options.OnFile(name)
	}
	plain, release, err := unpackWithin(raw, allowed)
	if err != nil {
		return fileError(ctx, name, err)
	}
	defer release()
	head, err := io.ReadAll(io.LimitReader(plain, headBytes))
	if err != nil {
		plain = failedReader{err}
	}
	plain = io.MultiReader(bytes.NewReader(head), plain)
	if isBook(r.game, head) {
		return r.readBook(ctx, name, plain)
	}
	for _, other := range r.options.Games {
		if other.Name != r.game.Name && isBook(other, head) {
			err := fmt.Errorf("%w of %s; it is a book of %s", errNoRecord, r.game.Name, other.Name)
			return &Fault{File: name, Err: err}
		}
	}
	if advice := r.game.Unread[extensionOf(name)]; advice != "" {
		return &Fault{File: name, Err: fmt.Errorf("%w: it is %s", errNoRecord, advice)}
	}
	return r.readText(ctx, name, newText(r.game, plain), head)
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

func (r *reader) skip(faults ...*Fault) {
	if r.options.OnSkip != nil {
		for _, fault := range faults {
			r.options.OnSkip(fault)
		}
	}
}

func (r *reader) advance(count int) {
	r.bytesRead += int64(count)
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
