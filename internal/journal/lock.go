package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// ErrLocked means that another run is using a folder.
var ErrLocked = errors.New("another run is using this folder")

// lockPatience covers the moment that a killed process takes to go away.
const lockPatience = 500 * time.Millisecond

// Lock is the sole use of a folder. The system frees it when the process ends,
// however that happens, so there is never a stale lock to remove.
type Lock struct{ file *os.File }

// LockDir makes the folder if need be, and locks it. Open does so itself.
func LockDir(dir string) (*Lock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("make the run's folder: %w", err)
	}
	// The file stays for ever: removing it would let two processes lock two
	// files of the same name.
	f, err := os.OpenFile(filepath.Join(dir, ".lock"), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, fmt.Errorf("lock the run's folder: %w", err)
	}
	err = tryLock(f)
	for start := time.Now(); errors.Is(err, ErrLocked) && time.Since(start) < lockPatience; err = tryLock(f) {
		time.Sleep(lockPatience / 20)
	}
	if err != nil {
		_ = f.Close() // Nothing was written.
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	}
	return &Lock{f}, nil
}

// Close frees the folder.
func (l *Lock) Close() error { return errors.Join(unlock(l.file), l.file.Close()) }
