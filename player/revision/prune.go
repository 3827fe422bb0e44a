package revision

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sentei/sentei/internal/journal"
)

// Of the builds, and of the copies of repositories, the cache keeps the keptCount that
// were used last, and any that was used within keptTime.
const (
	keptCount = 20
	keptTime  = 3 * 24 * time.Hour
)

// Keep notes that the build is in use, which a run must do now and then.
func (e Engine) Keep() {
	if e.Dir != "" {
		now := time.Now()
		_ = os.Chtimes(e.Dir, now, now) // Nor could a cache be pruned that cannot be written.
	}
}

// prune removes the folders that are not to be kept. What it cannot remove does no harm.
func prune(parent string) {
	entries, _ := os.ReadDir(parent)
	var folders []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() {
			folders = append(folders, info)
		}
	}
	slices.SortFunc(folders, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, folder := range folders[min(keptCount, len(folders)):] {
		dir := filepath.Join(parent, folder.Name())
		// Removing the ones before it may have taken a while.
		if info, err := os.Stat(dir); err != nil || time.Since(info.ModTime()) < keptTime {
			continue
		}
		if lock, err := journal.LockDir(dir); err == nil {
			// What makes a folder trusted goes first, in one step, in case of a kill.
			_ = os.Remove(filepath.Join(dir, engineFile))
			_ = os.Rename(filepath.Join(dir, "git"), filepath.Join(dir, "git.partial"))
			for _, name := range []string{"git.partial", "files", "build.log"} {
				_ = os.RemoveAll(filepath.Join(dir, name))
			}
			_, _ = lock.Close(), os.Remove(dir)
		}
	}
}
