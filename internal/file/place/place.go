// Package place tells where paths lead, through links, and what is there.
package place

import (
	"io"
	"os"
	"path/filepath"
)

// Head returns the first bytes of a file, or "" if it cannot be read.
func Head(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 512))
	return string(start)
}

// Same reports whether two paths lead to one file, which need not exist.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return Resolve(a) == Resolve(b) || errA == nil && errB == nil && os.SameFile(first, second)
}

// Within reports whether path leads to folder, or to something below it.
func Within(path, folder string) bool {
	relative, err := filepath.Rel(Resolve(folder), Resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// Resolve returns the absolute path without links, even if its end does not exist yet.
func Resolve(path string) string {
	rest := ""
	for range 255 { // Links may form a circle.
		if existing, err := filepath.EvalSymlinks(path); err == nil {
			here, _ := os.Getwd()
			if here, err = filepath.EvalSymlinks(here); err == nil && !filepath.IsAbs(existing) {
				existing = filepath.Join(here, existing)
			}
			return filepath.Join(existing, rest)
		}
		switch target, err := os.Readlink(path); {
		case err != nil:
			path = filepath.Clean(path)
			path, rest = filepath.Dir(path), filepath.Join(filepath.Base(path), rest)
		case filepath.IsAbs(target):
			path = target
		default:
			path = filepath.Join(filepath.Dir(path), target)
		}
	}
	return filepath.Join(path, rest)
}
