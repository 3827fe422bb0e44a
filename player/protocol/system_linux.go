package protocol

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// dieWithParent is a second line of defence, should the guard be killed too.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// readNow reads a non-blocking descriptor. The call is raw because an ordinary
// one wakes the runtime's monitor thread, which costs more than the read.
func readNow(fd uintptr, data []byte) (int, syscall.Errno) { return transfer(unix.SYS_READ, fd, data) }

// writeNow is the counterpart of readNow.
func writeNow(fd uintptr, data []byte) (int, syscall.Errno) {
	return transfer(unix.SYS_WRITE, fd, data)
}

func transfer(call, fd uintptr, data []byte) (int, syscall.Errno) {
	n, _, errno := syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}
