package records

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// input is one of the user's paths, with the files that it stands for.
type input struct {
	path   string
	folder bool
	files  []string
}

// expand looks at every path first, so that a mistyped one fails at once.
func expand(game *games.Game, paths []string, known []*games.Game) ([]input, error) {
	inputs := make([]input, len(paths))
	for i, path := range paths {
		inputs[i] = input{path: path, files: []string{path}}
		if path == "-" {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, pathFault(path, err)
		}
		if !info.IsDir() {
			continue
		}
		files, err := listFolder(path, extensions(game))
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, emptyFolder(game, path, known)
		}
		inputs[i] = input{path, true, withoutCopies(game, files)}
	}
	return inputs, nil
}

func emptyFolder(game *games.Game, path string, known []*games.Game) error {
	err := fmt.Errorf("no %s records in this folder (.%s)", game.Name, strings.Join(extensions(game), ", ."))
	if other := Detect(path, known); other != nil {
		err = fmt.Errorf("%w; it looks like %s", err, other.Name)
	}
	return &Fault{File: path, Err: err}
}

// listFolder returns the archives and the files with those extensions in and below
// a folder, in order of name. It leaves out hidden files and follows no link to a folder.
func listFolder(folder string, wanted []string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, pathFault(folder, err)
	}
	var files []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			below, err := listFolder(path, wanted)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case slices.Contains(wanted, extensionOf(path)), extensionOf(path) == "zip":
			// A broken link is kept, to be reported when it is opened.
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				files = append(files, path)
			}
		}
	}
	return files, nil
}

// PackedExtensions lists the extensions of compressed files, without the dot.
func PackedExtensions() []string { return []string{"gz", "zst", "zstd", "bz2", "zip"} }

// extensionOf returns "pgn" for "Games.PGN.gz", and "zip" for any archive.
func extensionOf(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if strings.HasSuffix(name, ".zip") {
		return "zip"
	}
	for _, packed := range PackedExtensions() {
		name = strings.TrimSuffix(name, "."+packed)
	}
	return strings.TrimPrefix(filepath.Ext(name), ".")
}

func extensions(game *games.Game) []string {
	if len(game.Extensions) == 0 {
		return []string{"txt"}
	}
	return game.Extensions
}

// totalSize returns 0 if a size is unknown.
func totalSize(inputs []input) int64 {
	var total int64
	for _, input := range inputs {
		for _, file := range input.files {
			info, err := os.Stat(file)
			if file == "-" || err != nil || !info.Mode().IsRegular() {
				return 0
			}
			total += info.Size()
		}
	}
	return total
}

func open(path string, options Options) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(options.stdin()), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, pathFault(path, err)
	}
	return file, nil
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// pathFault names the path once, though the system's error holds it too.
func pathFault(name string, err error) *Fault {
	var failed *fs.PathError
	if errors.As(err, &failed) {
		err = failed.Err
	}
	return &Fault{File: name, Err: err}
}

func fileError(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return pathFault(name, err)
}

// ReadOnce reports whether path is standard input or a pipe, which cannot be
// read a second time.
func ReadOnce(path string) bool {
	if path == "-" {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Hash returns a SHA-256 digest, in hexadecimal, of the bytes of the files that
// Read would read, in order. Their names do not count. It refuses an input that
// can be read only once.
func Hash(ctx context.Context, game *games.Game, paths []string) (string, error) {
	inputs, err := expand(game, paths, nil)
	if err != nil {
		return "", err
	}
	all := sha256.New()
	for _, input := range inputs {
		for _, path := range input.files {
			digest, err := hashFile(ctx, path)
			if err != nil {
				return "", fileError(ctx, displayName(path), err)
			}
			all.Write(digest)
		}
	}
	return hex.EncodeToString(all.Sum(nil)), nil
}

func hashFile(ctx context.Context, path string) ([]byte, error) {
	if ReadOnce(path) {
		return nil, errors.New("it can be read only once; save it to a file first")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	_, err = io.Copy(digest, &meter{ctx: ctx, source: file})
	return digest.Sum(nil), err
}
