// Package builds keeps an outside engine the same for the length of a run. Its
// program runs from a private copy where that is possible. Whatever else it plays
// with is watched, and a change to that is an error.
package builds

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

// Build is an engine as it was when a run began. It is safe for concurrent use.
type Build struct {
	path string

	// surveying is held during the first Start.
	surveying sync.Mutex
	surveyed  bool

	mutex sync.Mutex
	// One of private and original is the program.
	private  *privateCopy
	original *watch
	watches  []*watch
	closed   bool
}

// File is a file or folder that an engine plays with.
type File struct {
	// Label is the same in every run of that engine, such as "option.EvalDir".
	Label string
	Hash  string
	// Option is the key of the user's option that names it, if one does.
	Option string
	// Arg is the number, from 1, of the argument that names it, if one does.
	Arg int
}

// Snapshot takes the program of an engine as it is now. The caller closes the Build.
func Snapshot(config protocol.Config) (*Build, error) {
	path, err := protocol.LookPath(config.Command, config.Dir)
	if err != nil {
		return nil, err
	}
	b := &Build{path: path}
	if b.private = copyBeside(path); b.private != nil {
		return b, nil
	}
	b.original = &watch{path: path, code: true}
	b.watches = []*watch{b.original}
	return b, b.original.begin()
}

// Start starts the engine. The first call also finds the files that it plays with.
func (b *Build) Start(ctx context.Context, game *games.Game, config protocol.Config) (*protocol.Engine, error) {
	config.Build = b
	if engine, err := b.startFirst(ctx, game, config); engine != nil || err != nil {
		return engine, err
	}
	return protocol.Start(ctx, game, config)
}

// startFirst returns no engine if that would have started before its files were watched.
func (b *Build) startFirst(ctx context.Context, game *games.Game, config protocol.Config) (*protocol.Engine, error) {
	b.surveying.Lock()
	defer b.surveying.Unlock()
	if b.surveyed {
		return nil, nil
	}
	s := newSurvey(b.path, config)
	engine, err := protocol.Start(ctx, game, config)
	if err != nil {
		return nil, err
	}
	if s.examine(engine); len(s.found) == 0 {
		b.surveyed = true
		return engine, nil
	}
	_ = engine.Close() // How an engine exits changes no result.
	inputs, err := s.inputs(ctx, game)
	if b.surveyed = err == nil; b.surveyed {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.watches = append(b.watches, inputs...)
	}
	return nil, err
}

// Surveyed reports whether Files is complete.
func (b *Build) Surveyed() bool {
	b.surveying.Lock()
	defer b.surveying.Unlock()
	return b.surveyed
}

// Hash returns that of the program.
func (b *Build) Hash() string {
	if b.private != nil {
		return b.private.hash
	}
	return b.original.Hash
}

// Files lists what the first Start has found, other than the program.
func (b *Build) Files() (files []File) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, w := range b.watches {
		if w != b.original {
			files = append(files, w.File)
		}
	}
	return files
}

// Path returns where the program was found.
func (b *Build) Path() string { return b.path }

// Executable returns the file to start.
func (b *Build) Executable() (string, error) {
	if err := b.Check(); err != nil || b.private == nil {
		return b.path, err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.closed {
		return "", errors.New("the run has ended")
	}
	if err := b.private.restore(); err != nil {
		return "", fmt.Errorf("%s cannot be started as it was when the run began: %w", b.path, err)
	}
	return b.private.path, nil
}

// Check returns an error that names a watched file that has changed.
func (b *Build) Check() error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, w := range b.watches {
		if err := w.check(); err != nil {
			return err
		}
	}
	return nil
}

// Close removes the copy. The engine's processes should have ended.
func (b *Build) Close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.private != nil && !b.closed {
		b.private.close()
	}
	b.closed = true
}
