// Package bundle carries a file, or a folder of files, to another place.
package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// Largest is the most bytes in a bundle, which is held in memory.
const Largest = 1 << 30

// ErrTooLarge is returned by Read, before it has read anything.
var ErrTooLarge = errors.New("it holds more than 1 GiB")

// Bundle holds the contents of files. Each name is the file's own, or the folder's and then a path in that.
type Bundle map[string][]byte

// Read leaves out a folder's hidden files.
func Read(path string) (Bundle, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	parent, top := os.DirFS(filepath.Dir(path)), filepath.Base(path)
	b, size := Bundle{}, int64(0)
	err = fs.WalkDir(parent, top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != top && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := fs.Stat(parent, name); err == nil && info.Mode().IsRegular() && !hidden {
			if b[name], size = nil, size+info.Size(); size > Largest {
				return ErrTooLarge
			}
		}
		return nil
	})
	for name := range b {
		if err == nil {
			b[name], err = fs.ReadFile(parent, name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	return b, nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.+-]`)

// Write puts the bundle into a folder of its own, and returns the path of what was read. That ends
// in a plain word, whoever has named the files, and none of them lies elsewhere or can be run.
// Files that an earlier call has written stay untouched, since an engine may be playing with them.
func (b Bundle) Write(dir string) (path string, err error) {
	for name, data := range b {
		if !fs.ValidPath(name) || !filepath.IsLocal(name) || name == "." || strings.Contains(name, `\`) {
			return "", fmt.Errorf("%q is no name for a file", name)
		}
		top, rest, _ := strings.Cut(name, "/")
		path = filepath.Join(dir, unsafeInName.ReplaceAllString(top, "_"))
		if _, err := os.Stat(filepath.Join(path, rest)); err == nil {
			continue
		}
		if err := atomicfile.WriteBytes(filepath.Join(path, rest), data); err != nil {
			return "", err
		}
	}
	return path, nil
}
