package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Rename is os.Rename with patience. Windows refuses while anyone has either file
// open, as the web page or a virus scanner may for a moment.
func Rename(from, to string) error {
	const patience, sharingViolation = 5 * time.Second, syscall.Errno(32)
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		err := os.Rename(from, to)
		if runtime.GOOS != "windows" || time.Since(began) > patience ||
			!errors.Is(err, fs.ErrPermission) && !errors.Is(err, sharingViolation) {
			return err
		}
	}
}
