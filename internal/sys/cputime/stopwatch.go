package cputime

import (
	"runtime"
	"time"
)

// Stopwatch times one search, on the goroutine that started it.
type Stopwatch struct {
	cpu       bool
	wallStart time.Time
	cpuStart  time.Duration
	// ponderHit is nil once the clock runs, which it has since pondered.
	ponderHit <-chan struct{}
	pondered  time.Duration
}

// NewStopwatch counts the thread's processor time if cpu is set and the system can, or else wall time.
// Unless ponderHit is nil, no limit applies until it is closed. The caller must Release it.
func NewStopwatch(cpu bool, ponderHit <-chan struct{}) Stopwatch {
	s := Stopwatch{cpu: cpu && Supported, wallStart: time.Now(), ponderHit: ponderHit}
	if s.cpu {
		runtime.LockOSThread()
		s.cpuStart = Thread()
	}
	return s
}

// Release frees the goroutine from its thread.
func (s *Stopwatch) Release() {
	if s.cpu {
		runtime.UnlockOSThread()
	}
}

// Elapsed returns the time since the start, pondering included.
func (s *Stopwatch) Elapsed() time.Duration {
	if s.cpu {
		return Thread() - s.cpuStart
	}
	return time.Since(s.wallStart)
}

// Passed reports whether pondering is over, and at least limit has been spent since.
func (s *Stopwatch) Passed(limit time.Duration) bool {
	if s.ponderHit != nil {
		select {
		case <-s.ponderHit:
			s.ponderHit, s.pondered = nil, s.Elapsed()
		default:
			return false
		}
	}
	// Processor time costs a system call to read, and never outruns wall time.
	limit += s.pondered
	return time.Since(s.wallStart) >= limit && (!s.cpu || s.Elapsed() >= limit)
}
