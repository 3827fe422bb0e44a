package protocol

import (
	"io"
	"net"
	"os"
	"sync"
	"time"
)

// pipe is our end of a pipe to an engine. Anonymous pipes have no deadlines on
// Windows, so a goroutine joins each to an in-memory connection that has.
type pipe struct {
	conn     net.Conn
	mutex    sync.Mutex
	deadline time.Time
}

// pendingWait is how long the joining goroutine gets to pass on what it holds.
const pendingWait = 200 * time.Microsecond

func newInputPipe(file *os.File) *pipe {
	ours, theirs := net.Pipe()
	go relay(file, theirs)
	return &pipe{conn: ours}
}

func newOutputPipe(file *os.File) *pipe {
	ours, theirs := net.Pipe()
	go relay(theirs, file)
	return &pipe{conn: ours}
}

// relay passes an error on by closing both ends.
func relay(to io.WriteCloser, from io.ReadCloser) {
	_, _ = io.Copy(to, from)
	_, _ = to.Close(), from.Close()
}

func (*pipe) joinPoller() {}

func (p *pipe) write(data []byte) error {
	_, err := p.conn.Write(data)
	return err
}

// read waits for data.
func (p *pipe) read(data []byte) (int, error) { return p.conn.Read(data) }

// readPending fails if no data has arrived.
func (p *pipe) readPending(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	_ = p.conn.SetDeadline(time.Now().Add(pendingWait))
	defer func() { _ = p.conn.SetDeadline(p.deadline) }()
	return p.conn.Read(data)
}

func (p *pipe) setDeadline(t time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.deadline = t
	_ = p.conn.SetDeadline(t) // fails once closed
}

func (p *pipe) close() { _ = p.conn.Close() }
