package cputime

import (
	"runtime"
	"time"
)

// Start begins to count the calling goroutine's processor time. That goroutine
// calls stop, once.
func Start() (stop func() time.Duration) {
	runtime.LockOSThread()
	started := Thread()
	return func() time.Duration {
		defer runtime.UnlockOSThread()
		return Thread() - started
	}
}
