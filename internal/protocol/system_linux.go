package protocol

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// dieWithParent is a second line of defence, should the guard be killed too.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// processorTime returns what all the threads of a process have used.
func processorTime(pid int) (time.Duration, bool) {
	// This is the clock that clock_getcpuclockid(3) returns.
	const schedulerClock = 2
	var used unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &used)
	return time.Duration(used.Nano()), err == nil
}

// readNow reads a non-blocking descriptor. The call is raw because an ordinary
// one wakes the runtime's monitor thread, which costs more than the read.
func readNow(fd uintptr, data []byte) (int, error) { return transfer(unix.SYS_READ, fd, data) }

// writeNow is the counterpart of readNow.
func writeNow(fd uintptr, data []byte) (int, error) { return transfer(unix.SYS_WRITE, fd, data) }

func transfer(call, fd uintptr, data []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
