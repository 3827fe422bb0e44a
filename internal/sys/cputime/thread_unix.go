//go:build linux || darwin || freebsd

package cputime

import (
	"time"

	"golang.org/x/sys/unix"
)

// Supported reports whether Thread measures processor time on this system.
const Supported = true

func thread() time.Duration {
	var now unix.Timespec
	// It fails only for an unknown clock, which the build constraint rules out.
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano())
}
