package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/sentei/sentei/pruning"
)

// readSampleFiles reads and joins sample files. It refuses one that is also the
// file out, which the command is about to replace.
func (a *app) readSampleFiles(ctx context.Context, paths []string, out string) (*pruning.Samples, error) {
	paths, err := listSampleFiles(paths)
	if err != nil {
		return nil, err
	}
	if err := a.checkSampleFilesDiffer(paths, out); err != nil {
		return nil, err
	}
	var all *pruning.Samples
	for _, path := range paths {
		samples, err := a.readSampleFile(ctx, path)
		switch {
		case err != nil:
		case all == nil:
			all = samples
		default:
			err = all.Merge(samples)
			all.Schema.Origin = joinOrigins(all.Schema.Origin, samples.Schema.Origin)
		}
		if err != nil {
			var failed *fs.PathError
			if errors.As(err, &failed) {
				err = failed.Err
			}
			if path == "-" {
				path = "standard input"
			}
			return nil, fmt.Errorf("read %s: %w", path, err)
		}
		// Reading and joining leave garbage several times the size of the samples.
		debug.FreeOSMemory()
	}
	return all, nil
}

// listSampleFiles replaces each folder by the sample files in it.
func listSampleFiles(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			name := strings.TrimSuffix(strings.TrimSuffix(entry.Name(), ".gz"), ".zst")
			if filepath.Ext(name) == ".samples" && !entry.IsDir() {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no .samples file", path)
		}
	}
	return files, nil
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

func (a *app) readSampleFile(ctx context.Context, path string) (*pruning.Samples, error) {
	source := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	input := bufio.NewReader(interruptible(ctx, source))
	// A fault here comes again with the first read.
	magic, _ := input.Peek(4)
	var plain io.Reader = input
	switch {
	case strings.HasPrefix(string(magic), "\x1f\x8b"):
		unzipped, err := gzip.NewReader(input)
		if err != nil {
			return nil, err
		}
		plain = unzipped
	case string(magic) == "\x28\xb5\x2f\xfd":
		decoder, err := zstd.NewReader(input, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		plain = decoder
	}
	samples, err := pruning.ReadSamples(plain)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return samples, err
}

// joinOrigins adds what differs in other, so that a model names all its sources.
func joinOrigins(origin, other map[string]string) map[string]string {
	if origin == nil {
		return other
	}
	for key, value := range other {
		switch known, ok := origin[key]; {
		case !ok:
			origin[key] = value
		case !slices.Contains(strings.Split(known, " | "), value):
			origin[key] = known + " | " + value
		}
	}
	return origin
}
