package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that ends at Ctrl-C, SIGTERM or a hang-up. A second
// Ctrl-C or SIGTERM kills the process.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	ending, hangUp := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(ending, os.Interrupt, syscall.SIGTERM)
	// Under nohup it stays ignored. Otherwise its handler stays for good, since a
	// closing terminal sends it twice.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hangUp, syscall.SIGHUP)
	}
	go func() {
		select {
		case <-ending:
		case <-hangUp:
		}
		signal.Stop(ending)
		// The signal may also have ended whatever reads the output, such as tee.
		signal.Notify(hangUp, syscall.SIGPIPE)
		cancel()
	}()
	return ctx
}

// survivePipes makes a closed pipe an error. Left to itself, "| head" would kill the
// process with its temporary files in place.
func (a *app) survivePipes() {
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	a.cleanups = append(a.cleanups, func() { signal.Stop(broken) })
}
