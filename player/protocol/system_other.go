//go:build unix && !linux

package protocol

import (
	"errors"
	"syscall"
)

// dieWithParent leaves the job to the guard.
func dieWithParent(*syscall.SysProcAttr) {}

func readNow(fd uintptr, data []byte) (int, syscall.Errno) {
	return asErrno(syscall.Read(int(fd), data))
}

func writeNow(fd uintptr, data []byte) (int, syscall.Errno) {
	return asErrno(syscall.Write(int(fd), data))
}

func asErrno(n int, err error) (int, syscall.Errno) {
	errno, _ := errors.AsType[syscall.Errno](err)
	return n, errno
}
