package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games/records"
)

// shownSkips is how many skipped records get a warning each.
const shownSkips = 20

// strictly gives --strict to a command that reads records.
func (a *app) strictly(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.strict, "strict", false, "fail at the first bad game, in place of skipping it")
	return cmd
}

// recordOptions returns options for records.Read that warn of skipped records.
// When the command ends, it says how many more there were.
func (a *app) recordOptions() records.Options {
	var skipped atomic.Int64
	a.cleanups = append(a.cleanups, func() {
		if n := skipped.Load(); n > shownSkips {
			a.warnf("skipped %d more bad records; \"%s records\" lists them all", n-shownSkips, a.name)
		}
	})
	warn := func(fault *records.Fault) {
		if skipped.Add(1) <= shownSkips {
			a.warnf("skipped %v", fault)
		}
	}
	return records.Options{Strict: a.strict, Games: a.games, Stdin: a.stdin, Seed: a.seed, OnSkip: warn}
}

// rereadable returns the paths with "-" and pipes replaced by copies, which last
// until the command ends. Call it first where an input is read more than once: to
// tell its game, to hash it, and to use it. Messages keep the user's own names.
func (a *app) rereadable(ctx context.Context, paths ...string) ([]string, error) {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if paths[i] = a.queued.copyOf(path); !records.ReadOnce(paths[i]) {
			continue
		}
		name := path
		if path == "-" {
			name = "standard input"
		}
		folder, err := os.MkdirTemp("", "sentei-")
		if err == nil {
			a.survivePipes()
			a.cleanups = append(a.cleanups, func() { _ = os.RemoveAll(folder) })
			paths[i] = filepath.Join(folder, "input")
			a.aliases = append(a.aliases, paths[i], name)
			err = a.copyInput(ctx, paths[i], path)
		}
		if err != nil {
			return nil, fmt.Errorf("keep a copy of %s: %w", name, err)
		}
	}
	return paths, nil
}

// open opens a file, or standard input for "-".
func (a *app) open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(a.stdin), nil
	}
	return os.Open(path)
}

func (a *app) copyInput(ctx context.Context, to, from string) error {
	source, err := a.open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, interruptible(ctx, source))
	return cmp.Or(err, file.Close())
}

// interruptible returns a reader that gives up when ctx ends, even while source
// is waiting for a silent pipe.
func interruptible(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}
