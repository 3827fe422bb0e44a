//go:build unix

package protocol

import (
	"io"
	"os"
	"syscall"
	"time"
)

// pipe is our end of a pipe to an engine. It is non-blocking, and waits in the
// runtime's poller. One goroutine at a time reads or writes it.
type pipe struct {
	file *os.File
	raw  syscall.RawConn
	// direct, unless zero, is the descriptor while the pipe is out of the poller.
	direct uintptr

	// The call in progress. It is kept here, and attempt is bound once, so that
	// no call allocates.
	attempt func(fd uintptr) (finished bool)
	data    []byte
	wait    bool
	n       int
	errno   syscall.Errno
}

func newPipe(file *os.File) *pipe {
	raw, _ := file.SyscallConn() // fails only for a nil file
	return &pipe{file: file, raw: raw}
}

func newInputPipe(file *os.File) *pipe {
	p := newPipe(file)
	p.attempt = p.attemptWrite
	return p
}

func newOutputPipe(file *os.File) *pipe {
	p := newPipe(file)
	p.attempt = p.attemptRead
	return p
}

// joinPoller undoes leavePoller.
func (p *pipe) joinPoller() {
	if p.direct != 0 {
		p.file, p.direct = os.NewFile(p.direct, "|0"), 0
		p.raw, _ = p.file.SyscallConn()
	}
}

func (p *pipe) write(data []byte) error {
	p.data, p.wait = data, true
	if err := p.raw.Write(p.attempt); err != nil || p.errno == 0 {
		return err
	}
	return p.errno
}

func (p *pipe) attemptWrite(fd uintptr) bool {
	for p.errno = 0; len(p.data) > 0; {
		switch n, errno := writeNow(fd, p.data); errno {
		case 0:
			p.data = p.data[n:]
		case syscall.EINTR:
		case syscall.EAGAIN:
			return !p.wait
		default:
			p.errno = errno
			return true
		}
	}
	return true
}

// read waits for data.
func (p *pipe) read(data []byte) (int, error) { return p.receive(data, true) }

// readPending fails if no data has arrived.
func (p *pipe) readPending(data []byte) (int, error) { return p.receive(data, false) }

func (p *pipe) receive(data []byte, wait bool) (int, error) {
	if p.data, p.wait = data, wait; p.direct != 0 && !wait {
		p.attempt(p.direct)
	} else if err := p.raw.Read(p.attempt); err != nil {
		return 0, err
	}
	switch {
	case p.errno != 0:
		return 0, p.errno
	case p.n == 0:
		return 0, io.EOF
	}
	return p.n, nil
}

func (p *pipe) attemptRead(fd uintptr) bool {
	for {
		if p.n, p.errno = readNow(fd, p.data); p.errno != syscall.EINTR {
			return p.errno != syscall.EAGAIN || !p.wait
		}
	}
}

func (p *pipe) setDeadline(t time.Time) { _ = p.file.SetDeadline(t) } // fails once closed

func (p *pipe) close() {
	p.joinPoller()
	_ = p.file.Close()
}
