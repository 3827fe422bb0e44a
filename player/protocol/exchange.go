package protocol

import (
	"context"
	"time"
)

const (
	// An untimed engine is waited for without the poller if its searches take under
	// quickSearch on average, and then for longestDirectWait at most.
	quickSearch       = 10 * time.Millisecond
	longestDirectWait = 100 * time.Millisecond
)

// reader is io.Reader's Read.
type reader = func(data []byte) (int, error)

// exchange sends commands, and returns when it did. Await reads the answer; after
// an error it may be called again, to go on.
func (e *Engine) exchange(ctx context.Context, commands []byte, await func(reader) error) (sent time.Time, err error) {
	p := e.process
	p.log.record(markInput, commands)
	if e.Untimed && p.usualSearch < quickSearch && e.pondering == nil && p.stdout.leavePoller() {
		sent = time.Now()
		p.directUntil = sent.Add(longestDirectWait)
		// Whatever goes wrong here shows again below.
		if commands = p.stdin.writeAtOnce(commands); len(commands) == 0 && await(p.readDirectly) == nil {
			return sent, nil
		}
	}
	defer p.watch(ctx).release()
	if sent.IsZero() {
		sent = time.Now()
	}
	if err := p.stdin.write(commands); err != nil {
		return sent, err
	}
	return sent, await(p.stdout.read)
}
