package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/container"
	"github.com/sentei/sentei/internal/records"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// readSamples reads and joins sample files, or CSV files. It refuses one that
// is also the file out, which the command is about to replace.
func (a *app) readSamples(ctx context.Context, paths []string, out string, csv samplecsv.Options) (*pruning.Samples, error) {
	paths, err := listSampleFiles(paths)
	if err != nil {
		return nil, err
	}
	if err := a.checkSampleFilesDiffer(paths, out); err != nil {
		return nil, err
	}
	joined := sampleJoiner{csv: csv}
	for _, path := range paths {
		if err := a.readUnpacked(ctx, path, joined.add); err != nil {
			return nil, err
		}
		// Reading and joining leave garbage several times the size of the samples.
		debug.FreeOSMemory()
	}
	return a.joinedSamples(&joined)
}

// sampleJoiner gathers either recorded samples or the rows of CSV files.
type sampleJoiner struct {
	recorded *pruning.Samples
	csv      samplecsv.Options
	table    *samplecsv.Table
	names    []string
}

func (j *sampleJoiner) add(name string, file *bufio.Reader) error {
	j.names = append(j.names, name)
	// A fault here comes again with the first read.
	if start, _ := file.Peek(len(container.Prefix)); string(start) != container.Prefix {
		if j.table == nil {
			j.table = samplecsv.NewTable(j.csv)
		}
		return cmp.Or(j.table.Read(name, file), j.checkOneKind())
	}
	samples, err := pruning.ReadSamples(file)
	switch {
	case err != nil:
		return err
	case j.recorded == nil:
		j.recorded = samples
		return j.checkOneKind()
	}
	j.recorded.Schema.Origin = joinOrigins(j.recorded.Schema.Origin, samples.Schema.Origin)
	return j.recorded.Merge(samples)
}

func (j *sampleJoiner) checkOneKind() error {
	if j.recorded != nil && j.table != nil {
		return errors.New("a CSV cannot join samples that Sentei recorded")
	}
	return nil
}

func (a *app) joinedSamples(j *sampleJoiner) (*pruning.Samples, error) {
	if j.table == nil {
		return j.recorded, nil
	}
	samples, warnings, err := j.table.Samples()
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		a.warnf("%s", warning)
	}
	samples.Schema.Origin = map[string]string{"source": strings.Join(j.names, " | ")}
	return samples, nil
}

// listSampleFiles replaces each folder by the sample files in it, or else the CSV files.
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
		byExtension := make(map[string][]string)
		for _, entry := range entries {
			extension := filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(entry.Name()), ".gz"), ".zst"))
			if !entry.IsDir() {
				byExtension[extension] = append(byExtension[extension], filepath.Join(path, entry.Name()))
			}
		}
		found := byExtension[".samples"]
		if found == nil {
			found = byExtension[".csv"]
		}
		if found == nil {
			return nil, fmt.Errorf("the folder %s has no .samples file and no .csv file", path)
		}
		files = append(files, found...)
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

// readUnpacked hands read a file or standard input, decompressed, and its name
// for messages. It adds that name to any error.
func (a *app) readUnpacked(ctx context.Context, path string, read func(name string, file *bufio.Reader) error) (err error) {
	name, source := "standard input", a.stdin
	defer func() {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			err = fmt.Errorf("read %s: %w", name, err)
		}
	}()
	if path != "-" {
		name = path
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	plain, release, err := records.Unpack(interruptible(reading, source))
	if err != nil {
		return err
	}
	defer release()
	return read(name, bufio.NewReader(plain))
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
