package protocol

import (
	"cmp"
	"context"
	"os/exec"
	"time"
)

// RunTool runs a command such as a compiler to its end. As with an engine, neither it
// nor its children outlive ctx or this process. If ctx ends, the error is ctx's.
func RunTool(ctx context.Context, command *exec.Cmd) error {
	family, err := newFamily(command)
	if err != nil {
		return err
	}
	// A child that lingers must not keep the output open for ever.
	command.WaitDelay = 10 * time.Second
	if err := command.Start(); err != nil {
		family.end()
		return err
	}
	if err := family.adopt(command.Process); err != nil {
		_ = command.Process.Kill() // It may have ended.
		family.end()
		_ = command.Wait() // It was killed.
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err = <-ended:
		family.end()
		return err
	case <-ctx.Done():
		family.end()
		return cmp.Or(ctx.Err(), <-ended)
	}
}
