package protocol

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// exitGrace is how long a process that should be ending gets to do so.
const exitGrace = time.Second

// process is a running engine. The goroutine that waits for an answer reads
// the pipe itself, so that a move costs no hand-off.
type process struct {
	command        *exec.Cmd
	family         *family
	stdin, stdout  *pipe
	stderr         *os.File
	output, errors lineReader
	log            *transcript
	exited         chan struct{} // closed when the process has been reaped
	drained        chan struct{} // closed when its error stream has ended
	interrupted    chan struct{} // signals that interrupt has run
	interrupt      func()

	usualSearch  time.Duration // a moving average
	directUntil  time.Time     // the deadline of readDirectly
	readDirectly reader
}

func startProcess(path string, config Config) (*process, error) {
	file, err := config.executable(path)
	if err != nil {
		return nil, err
	}
	p := &process{
		command: exec.Command(file, config.arguments()...),
		exited:  make(chan struct{}), drained: make(chan struct{}), interrupted: make(chan struct{}, 1),
	}
	p.command.Args[0] = path
	if err := p.start(config.Folder()); err != nil {
		return nil, fmt.Errorf("start engine %s: %w", config.label(), err)
	}
	p.interrupt = func() {
		p.setDeadline(time.Unix(1, 0))
		p.interrupted <- struct{}{}
	}
	p.readDirectly = func(data []byte) (int, error) { return p.stdout.readBy(p.directUntil, data) }
	if config.Log != nil {
		p.log = &transcript{writer: config.Log, label: fmt.Sprintf("%s[%d]", config.label(), p.command.Process.Pid)}
	}
	go p.drainErrors()
	return p, nil
}

func (p *process) start(dir string) (err error) {
	if dir != "" {
		// The system would blame the program for a missing folder.
		if _, err := os.Stat(dir); err != nil {
			return fmt.Errorf("working folder %s: %w", dir, errors.Unwrap(err))
		}
	}
	var ours, theirs [3]*os.File
	defer func() {
		for i := range ours {
			_ = theirs[i].Close()
			if err != nil {
				_ = ours[i].Close()
			}
		}
	}()
	for i := range ours {
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			return err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	p.command.Stdin, p.command.Stdout, p.command.Stderr, p.command.Dir = theirs[0], theirs[1], theirs[2], dir

	if p.family, err = newFamily(p.command); err != nil {
		return err
	}
	started := make(chan error)
	go p.parent(started)
	if err = <-started; err != nil {
		return err
	}
	p.stdin, p.stdout, p.stderr = newInputPipe(ours[0]), newOutputPipe(ours[1]), ours[2]
	return nil
}

// parent starts the process and reaps it. It holds on to its thread, because
// Linux sends the parent-death signal when the thread that forked ends.
func (p *process) parent(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)
	// Children that were left behind would hold the pipes open.
	defer p.family.end()

	if err := p.command.Start(); err != nil {
		started <- err
		return
	}
	err := p.family.adopt(p.command.Process)
	if err != nil {
		_ = p.command.Process.Kill()
	}
	started <- err
	_ = p.command.Wait() // ProcessState keeps the status
}

func (p *process) drainErrors() {
	defer close(p.drained)
	for {
		line, err := p.errors.next(p.stderr.Read)
		if err != nil {
			return
		}
		p.log.record(markErrors, line)
	}
}

func (p *process) write(commands []byte) error {
	p.log.record(markInput, commands)
	return p.stdin.write(commands)
}

func (p *process) readLine(read reader) ([]byte, error) {
	line, err := p.output.next(read)
	p.log.record(markOutput, line)
	return line, err
}

// skipPending drops the lines that have arrived, without waiting for more, and
// reports whether a bestmove was among them.
func (p *process) skipPending() (answered bool) {
	// No pipe holds more than this, and a flood would never end.
	for budget := 1 << 20; budget > 0; {
		line, err := p.output.next(p.stdout.readPending)
		if err != nil {
			break
		}
		p.log.record(markOutput, line)
		word, _ := cutWord(line)
		answered = answered || string(word) == "bestmove"
		budget -= len(line) + 1
	}
	return answered
}

func (p *process) setDeadline(t time.Time) {
	p.stdin.setDeadline(t)
	p.stdout.setDeadline(t)
}

func isTimeout(err error) bool { return errors.Is(err, os.ErrDeadlineExceeded) }

// watcher fails a process's reads and writes once a context has ended.
type watcher struct {
	process *process
	stop    func() bool
}

// watch comes before any read that waits.
func (p *process) watch(ctx context.Context) watcher {
	p.stdout.joinPoller()
	return watcher{p, context.AfterFunc(ctx, p.interrupt)}
}

// release leaves the pipes usable, even if the context has just ended.
func (w watcher) release() {
	if !w.stop() {
		<-w.process.interrupted
		w.process.setDeadline(time.Time{})
	}
}

// postMortem waits for the last words of a process whose pipe broke, and says
// how it ended.
func (p *process) postMortem() string {
	if !closedWithin(p.exited, exitGrace) {
		return "it closed a pipe"
	}
	closedWithin(p.drained, exitGrace)
	return p.command.ProcessState.String()
}

// quit gives the process the chance to end by itself.
func (p *process) quit(searching bool) {
	commands := "quit\n"
	if searching {
		commands = "stop\nquit\n"
	}
	p.stdin.setDeadline(time.Now().Add(exitGrace))
	if p.write([]byte(commands)) == nil {
		closedWithin(p.exited, exitGrace)
	}
}

// close kills the process and its children, and releases the pipes.
func (p *process) close() {
	_ = p.command.Process.Kill() // fails if it has ended already
	<-p.exited
	p.stdin.close()
	p.stdout.close()
	closedWithin(p.drained, exitGrace)
	_ = p.stderr.Close()
}

func closedWithin(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
