//go:build unix

package protocol

import (
	"errors"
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

	// The call in progress. It is kept here, and attempt is bound once, so that
	// no call allocates.
	attempt func(fd uintptr) (finished bool)
	data    []byte
	wait    bool
	n       int
	err     error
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

func (p *pipe) write(data []byte) error {
	p.data = data
	if err := p.raw.Write(p.attempt); err != nil {
		return err
	}
	return p.err
}

func (p *pipe) attemptWrite(fd uintptr) bool {
	for p.err = nil; len(p.data) > 0; {
		switch n, err := writeNow(fd, p.data); {
		case err == nil:
			p.data = p.data[n:]
		case errors.Is(err, syscall.EINTR):
		case errors.Is(err, syscall.EAGAIN):
			return false
		default:
			p.err = err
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
	p.data, p.wait = data, wait
	switch err := p.raw.Read(p.attempt); {
	case err != nil:
		return 0, err
	case p.err != nil:
		return 0, p.err
	case p.n == 0:
		return 0, io.EOF
	}
	return p.n, nil
}

func (p *pipe) attemptRead(fd uintptr) bool {
	for {
		if p.n, p.err = readNow(fd, p.data); !errors.Is(p.err, syscall.EINTR) {
			return !errors.Is(p.err, syscall.EAGAIN) || !p.wait
		}
	}
}

func (p *pipe) setDeadline(t time.Time) { _ = p.file.SetDeadline(t) } // fails once closed

func (p *pipe) close() { _ = p.file.Close() }
