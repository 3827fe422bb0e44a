package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// readSamples reads and joins sample files, or CSV files. It refuses one that
// is also the file out, which the command is about to replace.
func (a *app) readSamples(
	ctx context.Context, paths []string, out string, csv samplecsv.Options,
) (*pruning.Samples, error) {
	paths, err := learn.SampleFiles(paths)
	if err != nil {
		return nil, err
	}
	if err := a.checkSampleFilesDiffer(paths, out); err != nil {
		return nil, err
	}
	joined := learn.Joiner{CSV: csv}
	for _, path := range paths {
		if err := a.readUnpacked(ctx, path, joined.Add); err != nil {
			return nil, err
		}
		// Reading and joining leave garbage several times the size of the samples.
		debug.FreeOSMemory()
	}
	samples, warnings, err := joined.Samples()
	for _, warning := range warnings {
		a.warn(warning)
	}
	return samples, err
}

// checkSampleFilesDiffer compares files and not names, so it sees through links.
func (a *app) checkSampleFilesDiffer(paths []string, out string) error {
	output, _ := os.Stat(out)
	var seen []fs.FileInfo
	for _, path := range paths {
		info, err := os.Stat(path)
		if file, ok := a.stdin.(*os.File); ok && path == "-" {
			info, err = file.Stat()
		}
		switch {
		case err != nil:
			// Reading it will say why.
		case output != nil && os.SameFile(info, output):
			return usagef("--out %s would overwrite the samples", out)
		case slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			return usagef("the samples in %s are given twice", path)
		default:
			seen = append(seen, info)
		}
	}
	return nil
}

// readUnpacked hands read a file or standard input, decompressed, and its name
// for messages. It adds that name to any error.
func (a *app) readUnpacked(
	ctx context.Context, path string, read func(name string, file *bufio.Reader) error,
) (err error) {
	name := path
	if path == "-" {
		name = "standard input"
	}
	defer func() {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			err = fmt.Errorf("read %s: %w", name, err)
		}
	}()
	source, err := a.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	reading, stop := context.WithCancel(ctx)
	defer stop()
	plain, release, err := records.Unpack(interruptible(reading, source))
	if err != nil {
		return err
	}
	defer release()
	return read(name, bufio.NewReader(plain))
}
