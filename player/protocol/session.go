package protocol

import (
	"context"
	"fmt"
	"time"
)

// Session is an engine's process, spoken to line by line without a protocol's manners.
type Session struct {
	process *process
	name    string
}

// OpenSession starts the program, and says nothing to it. Options are not read.
func OpenSession(config Config) (*Session, error) {
	path, err := config.program()
	if err != nil {
		return nil, err
	}
	p, err := startProcess(path, config)
	if err != nil {
		return nil, err
	}
	return &Session{p, config.label()}, nil
}

// Send writes a command. The error is ErrCrash or ctx's.
func (s *Session) Send(ctx context.Context, command string) error {
	defer s.process.watch(ctx).release()
	return s.fault(ctx, s.process.write([]byte(command+"\n")))
}

func (s *Session) line(ctx context.Context) (string, error) {
	// A flood would otherwise outlast the context.
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	defer s.process.watch(ctx).release()
	line, err := s.process.readLine(s.process.stdout.read)
	return string(line), s.fault(ctx, err)
}

func (s *Session) fault(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return s.process.fault(ErrCrash, s.name, s.process.postMortem())
}

// EndInput closes the engine's input.
func (s *Session) EndInput() { s.process.stdin.close() }

// Exits waits for the process to end, and says how it did.
func (s *Session) Exits(ctx context.Context) (status int, ended bool) {
	select {
	case <-s.process.exited:
		return s.process.command.ProcessState.ExitCode(), true
	case <-ctx.Done():
		return 0, false
	}
}

// Close kills the process and its children.
func (s *Session) Close() { s.process.close() }

// Await reads until visit has had enough, or the time is up. The goal is what an error
// says has not come. After ErrStall the session can go on.
func (s *Session) Await(ctx context.Context, limit time.Duration, goal string, visit func(string) bool) error {
	waiting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		switch line, err := s.line(waiting); {
		case err == nil && visit(line):
			return nil
		case err == nil:
		case ctx.Err() == nil && waiting.Err() != nil:
			return s.process.fault(ErrStall, s.name, fmt.Sprintf("no %s within %v", goal, limit))
		default:
			return err
		}
	}
}
