package builds

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/journal"
)

const (
	// mostEntries bounds what is watched of a folder, since it is listed after every pair.
	mostEntries = 10_000
	// The files of a folder over largeFolder bytes, such as tablebases, are known
	// by their sizes and by samples of sampleSize bytes.
	largeFolder = 1 << 30
	sampleSize  = 1 << 16
)

// stamp changes whenever a file's content does. That of a missing file is zero.
type stamp struct{ size, modified, mark int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), changeMark(path)}
}

// watch is a file or folder that must stay as it is.
type watch struct {
	File
	path string
	// code marks programs, libraries and scripts, which no engine writes.
	code bool
	// ignored holds the paths in a folder that may change.
	ignored map[string]bool

	stamps map[string]stamp
	hashes map[string]string
	// sampled means that the hashes leave parts out.
	sampled bool
}

// list returns the stamps of the watched files, by path.
func (w *watch) list() map[string]stamp {
	stamps, entries := map[string]stamp{}, 0
	var visit func(path string)
	visit = func(path string) {
		switch info, err := os.Stat(path); {
		case err != nil || w.ignored[path]:
		case info.Mode().IsRegular() && !isOurOutput(info):
			stamps[path] = stampOf(path)
		// A folder with a journal is a run's own.
		case info.IsDir() && (path == w.path || !isFile(filepath.Join(path, journal.FileName))):
			inside, _ := os.ReadDir(path)
			for _, entry := range inside {
				if name := entry.Name(); name[0] != '.' && !isLog(name) && entries < mostEntries {
					entries++
					visit(filepath.Join(path, name))
				}
			}
		}
	}
	visit(w.path)
	return stamps
}

func isLog(path string) bool { return strings.EqualFold(filepath.Ext(path), ".log") }

func isOurOutput(info os.FileInfo) bool {
	return slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		ours, err := stream.Stat()
		return err == nil && os.SameFile(info, ours)
	})
}

// begin takes the files as they are now, and sets Hash.
func (w *watch) begin() error {
	w.stamps, w.hashes = w.list(), map[string]string{}
	var size int64
	for _, s := range w.stamps {
		size += s.size
	}
	_, single := w.stamps[w.path]
	w.sampled = !single && size > largeFolder
	var listing []byte
	for _, path := range slices.Sorted(maps.Keys(w.stamps)) {
		hash, err := w.hash(path)
		// What this user cannot read in a folder, the engine cannot either.
		if err != nil && single {
			return err
		}
		w.hashes[path] = hash
		listing = fmt.Appendln(listing, filepath.ToSlash(strings.TrimPrefix(path, w.path)), hash)
	}
	if w.Hash = w.hashes[w.path]; !single {
		w.Hash = journal.Hash(listing)
	}
	return nil
}

func (w *watch) hash(path string) (string, error) {
	if !w.sampled {
		return journal.HashFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	size := w.stamps[path].size
	samples, err := io.ReadAll(io.MultiReader(
		io.NewSectionReader(file, 0, sampleSize), io.NewSectionReader(file, size/2, sampleSize),
		io.NewSectionReader(file, max(size-sampleSize, 0), sampleSize)))
	return journal.Hash(fmt.Append(samples, size)), err
}

// check lets a file be written again with the same content, as builds do.
func (w *watch) check() error {
	now := w.list()
	for _, path := range differences(w.stamps, now) {
		_, was := w.stamps[path]
		_, is := now[path]
		switch {
		case !is:
			return w.changed(path, "has been removed")
		case !was:
			return w.changed(path, "has been added")
		}
		if hash, _ := w.hash(path); w.sampled || hash != w.hashes[path] {
			return w.changed(path, "has changed")
		}
		w.stamps[path] = now[path]
	}
	return nil
}

func (w *watch) changed(path, how string) error {
	hint := ""
	if !w.code {
		hint = " (if the engine itself writes it, give it a name that ends in .log)"
	}
	return fmt.Errorf("%s %s since the run began, so the run stops, and what was in play does not count; "+
		"undo that to go on, or start a new run%s", path, how, hint)
}

// differences returns the paths that are not the same in both listings, in order.
func differences(before, after map[string]stamp) (paths []string) {
	for path, s := range before {
		if after[path] != s {
			paths = append(paths, path)
		}
	}
	for path := range after {
		if _, was := before[path]; !was {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
