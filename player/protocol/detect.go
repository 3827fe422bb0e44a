package protocol

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sourcegraph/conc"
)

// detectGrace is the least time that the second protocol gets once the first
// has answered. It is spent only on an engine that ignores isready too.
const detectGrace = 2 * time.Second

// Detect returns the protocols that a command speaks: UCI, USI, or both in that
// order. It is an error if there is none. Options are not sent.
func Detect(ctx context.Context, config Config) ([]string, error) {
	path, err := LookPath(config.Command, config.Dir)
	if err != nil {
		return nil, err
	}
	probing, cancel := context.WithTimeout(ctx, config.timeout())
	defer cancel()

	// An engine may keep to the first protocol it hears, so each gets a process.
	names, began := [2]string{UCI, USI}, time.Now()
	var failures [2]error
	var probes conc.WaitGroup
	for i, name := range names {
		probes.Go(func() {
			if failures[i] = probe(probing, path, config, name); failures[i] == nil {
				time.AfterFunc(detectGrace+2*time.Since(began), cancel)
			}
		})
	}
	probes.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var spoken []string
	for i, name := range names {
		if failures[i] == nil {
			spoken = append(spoken, name)
		}
	}
	if unstarted, ok := errors.AsType[startError](failures[0]); ok {
		return nil, unstarted.error
	}
	if len(spoken) == 0 {
		return nil, fmt.Errorf("%s speaks neither UCI nor USI: %w", config.Command, failures[0])
	}
	return spoken, nil
}

// startError is a failure that says nothing about protocols.
type startError struct{ error }

// probe follows the greeting with isready, which an engine of the other
// protocol answers at once, so that no timeout need pass.
func probe(ctx context.Context, path string, config Config, name string) error {
	p, err := startProcess(path, config)
	if err != nil {
		return startError{err}
	}
	e := &Engine{config: config, process: p}
	err = e.converse(ctx, name+"\nisready\n", name+"ok", func(line string) error {
		if line == "readyok" || line == UCI+"ok" || line == USI+"ok" {
			return errors.New("it answered " + name + " with " + line)
		}
		return nil
	})
	if err == nil {
		e.discard()
	}
	return err
}
