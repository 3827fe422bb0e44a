//go:build unix && !linux

package protocol

import "syscall"

// dieWithParent leaves the job to the guard.
func dieWithParent(*syscall.SysProcAttr) {}

func readNow(fd uintptr, data []byte) (int, error) { return syscall.Read(int(fd), data) }

func writeNow(fd uintptr, data []byte) (int, error) { return syscall.Write(int(fd), data) }
