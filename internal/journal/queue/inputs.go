package queue

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/internal/file/bundle"
)

// Keep copies a file or a folder into the queue's, so that a test plays with it as it is now, and
// returns the copy's path from there. Tests share the copy of equal content.
func Keep(dir, path string) (string, error) {
	files, err := bundle.Read(path)
	if err != nil || len(files) == 0 {
		return "", err
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(files[name]))
	}
	kept, err := files.Write(filepath.Join(dir, ".inputs", fmt.Sprintf("%.12x", hash.Sum(nil))))
	if err != nil {
		return "", err
	}
	return filepath.Rel(dir, kept)
}
