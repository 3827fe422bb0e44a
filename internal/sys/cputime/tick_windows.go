package cputime

import "golang.org/x/sys/windows"

// Go's clock moves only at the system's ticks, which unless a program asks for more may
// be 15.6 ms apart: longer than a fast move.
func init() { _ = windows.TimeBeginPeriod(1) }
