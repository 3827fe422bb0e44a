// Package cputime reads processor time, and counts and shares out the cores.
package cputime

import "time"

// Thread returns the processor time that the calling thread has used. The
// goroutine must be locked to its thread between two readings. Where the
// system has no fine clock of this kind, it returns wall time.
func Thread() time.Duration { return thread() }
