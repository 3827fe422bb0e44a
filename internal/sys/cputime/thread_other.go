//go:build !(linux || darwin || freebsd)

package cputime

import "time"

// Supported reports whether Thread measures processor time on this system.
// Windows counts it in ticks of 16 ms, which is longer than a fast move.
const Supported = false

var origin = time.Now()

func thread() time.Duration { return time.Since(origin) }
