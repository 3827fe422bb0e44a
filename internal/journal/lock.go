package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// ErrLocked means that another run is using a folder.
var ErrLocked = errors.New("another run is using it")

// lockPatience covers the moment that a killed process takes to go away.
const lockPatience = 500 * time.Millisecond

// Lock is the sole use of a folder. The system frees it when the process ends,
// however that happens, so there is never a stale lock to remove.
type Lock struct{ file *os.File }

// LockDir makes the folder if need be, and locks it. Open does so itself.
func LockDir(dir string) (*Lock, error) {
	lock, err := lockOnce(dir)
	for start := time.Now(); errors.Is(err, ErrLocked) && time.Since(start) < lockPatience; lock, err = lockOnce(dir) {
		time.Sleep(lockPatience / 20)
	}
	if err != nil {
		return nil, fmt.Errorf("use the folder %s: %w", dir, err)
	}
	return lock, nil
}

func lockOnce(dir string) (*Lock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(filepath.Join(dir, ".lock"), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	if err = tryLock(f); err == nil && !stillNamed(f) {
		// Its holder removed it meanwhile, and a third run may have made another.
		err = ErrLocked
	}
	if err != nil {
		_ = f.Close() // Nothing was written.
		return nil, err
	}
	return &Lock{f}, nil
}

func stillNamed(f *os.File) bool {
	held, errHeld := f.Stat()
	named, errNamed := os.Stat(f.Name())
	return errHeld == nil && errNamed == nil && os.SameFile(held, named)
}

// Close frees the folder, and removes the lock's file.
func (l *Lock) Close() error {
	// Unix must remove the file while it is locked. Windows removes it only once
	// nobody has it open, which is as safe. If it stays, it does no harm.
	if runtime.GOOS == "windows" {
		defer func() { _ = os.Remove(l.file.Name()) }()
	} else {
		_ = os.Remove(l.file.Name())
	}
	return errors.Join(unlock(l.file), l.file.Close())
}

// InUse reports whether a run holds the lock of a folder. If none does, it holds
// the lock for a moment itself, which LockDir waits out.
func InUse(folder *os.Root) bool {
	// Opening a pipe of that name would block.
	if info, err := folder.Stat(".lock"); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := folder.Open(".lock")
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	if err = tryLock(file); err == nil {
		_ = unlock(file) // Closing frees it too.
	}
	return errors.Is(err, ErrLocked)
}
