//go:build unix && !linux

package protocol

import (
	"syscall"
	"time"
)

// dieWithParent leaves the job to the guard.
func dieWithParent(*syscall.SysProcAttr) {}

// processorTime is not available for another process.
func processorTime(int) (time.Duration, bool) { return 0, false }

func readNow(fd uintptr, data []byte) (int, error) { return syscall.Read(int(fd), data) }

func writeNow(fd uintptr, data []byte) (int, error) { return syscall.Write(int(fd), data) }
