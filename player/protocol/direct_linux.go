package protocol

import (
	"io"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A wait in the runtime's poller costs four system calls and a round of the scheduler.
// The functions here wait on the caller's thread, which to the runtime is like
// computing. So they are for short waits, while no clock runs.

// leavePoller reports whether readBy can be used. No read may be in progress.
func (p *pipe) leavePoller() bool {
	if p.direct != 0 {
		return true
	}
	// Every line would wake the poller too, for as long as the descriptor that it knows is open.
	_ = p.raw.Control(func(fd uintptr) {
		const aboveStreams = 3
		if second, err := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, aboveStreams); err == nil {
			p.direct = uintptr(second)
		}
	})
	if p.direct != 0 {
		_ = p.file.Close() // It was only read.
	}
	return p.direct != 0
}

// readBy waits for data until the deadline, after leavePoller.
func (p *pipe) readBy(deadline time.Time, data []byte) (int, error) {
	for wait := time.Until(deadline); wait > 0; wait = time.Until(deadline) {
		request, timeout := unix.PollFd{Fd: int32(p.direct), Events: unix.POLLIN}, unix.NsecToTimespec(int64(wait))
		// The signal by which the runtime preempts a goroutine ends this call too.
		_, _, _ = syscall.RawSyscall6(unix.SYS_PPOLL,
			uintptr(unsafe.Pointer(&request)), 1, uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
		switch n, errno := readNow(p.direct, data); {
		case n > 0:
			return n, nil
		case errno == 0:
			return 0, io.EOF
		case errno != syscall.EAGAIN && errno != syscall.EINTR:
			return 0, errno
		}
	}
	return 0, os.ErrDeadlineExceeded
}

// writeAtOnce returns what the pipe had no room for.
func (p *pipe) writeAtOnce(data []byte) (rest []byte) {
	p.data, p.wait = data, false
	_ = p.raw.Write(p.attempt) // The write of the rest fails likewise.
	return p.data
}
