package queue

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
)

const (
	defaultTick = 250 * time.Millisecond
	// A test that no worker can play is passed over for a pause, which doubles between these.
	firstPause, longestPause = time.Minute, 30 * time.Minute
	// statusTicks is the time between two writes of the status of one test.
	statusTicks = 4
)

// Server plays the tests of a queue.
type Server struct {
	// Dir must be absolute, if Run changes the working folder.
	Dir string
	// Run plays a test on from where it stopped, until it or ctx ends. Any goroutine may call report.
	Run func(ctx context.Context, t Test, report func(Standing)) error
	// Workers is nil if there are none.
	Workers interface {
		Attach(ctx context.Context, dir string) error
		Status() work.Status
	}
	// UntilEmpty ends Serve when no test can play.
	UntilEmpty bool
	Note, Warn func(message string)

	tick   time.Duration
	queue  Queue
	stamp  os.FileInfo
	blocks map[int]*block
	// known holds the IDs of the workers at the last look.
	known map[string]bool
	// playing is the ID of the test in play, or zero, and standing is nil until that reports.
	playing  int
	standing atomic.Pointer[Standing]
	written  []byte
}

// block is the finding that no worker can play a test.
type block struct {
	reason string
	pause  time.Duration
	until  time.Time
}

// Serve returns when ctx ends. It makes the queue if need be.
func (s *Server) Serve(ctx context.Context) error {
	if err := Create(s.Dir); err != nil {
		return err
	}
	lock, err := journal.LockDir(s.Dir)
	if errors.Is(err, journal.ErrLocked) {
		return fmt.Errorf("another process serves the queue in %s", s.Dir)
	} else if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if s.Workers != nil {
		if err := s.Workers.Attach(ctx, s.Dir); err != nil {
			return err
		}
	}
	s.tick, s.blocks = cmp.Or(s.tick, defaultTick), map[int]*block{}
	for idle := false; ctx.Err() == nil; {
		next, err := s.look(true)
		switch {
		case err != nil:
			return err
		case next.ID != 0:
			if idle, err = false, s.play(ctx, next); err != nil {
				return err
			}
			continue
		case s.UntilEmpty:
			return nil
		case !idle:
			idle = true
			s.Note("waiting for tests")
		}
		select {
		case <-ctx.Done():
		case <-time.After(s.tick):
		}
	}
	return ctx.Err()
}

// play runs a test until it ends, or it is no longer its turn.
func (s *Server) play(ctx context.Context, t Test) (err error) {
	s.Note(fmt.Sprintf("test %d begins: %s", t.ID, t.Name))
	s.playing = t.ID
	s.standing.Store(&t.Standing)
	turn, endTurn := context.WithCancel(ctx)
	defer endTurn()
	var running conc.WaitGroup
	var fault error
	finished := false
	running.Go(func() {
		defer endTurn()
		fault = s.Run(turn, t, func(standing Standing) { s.standing.Store(&standing) })
		finished = turn.Err() == nil
	})
	for ticks := 0; turn.Err() == nil; ticks++ {
		var next Test
		if next, err = s.look(ticks%statusTicks == 0); err != nil || next.ID != t.ID {
			endTurn()
		}
		select {
		case <-turn.Done():
		case <-time.After(s.tick):
		}
	}
	running.Wait()
	s.playing, s.stamp = 0, nil
	if err != nil {
		return err
	}
	return Edit(s.Dir, func(q *Queue) error {
		stored, err := q.Find(t.ID)
		if err != nil {
			return err
		}
		if stored.Standing = *s.standing.Load(); finished {
			stored.end(fault)
		}
		if stored.State == Broken {
			s.Warn(fmt.Sprintf("test %d ends with an error: %v", t.ID, fault))
		} else {
			s.Note(fmt.Sprintf("test %d: %s, after %d games", t.ID, stored.State, stored.Games))
		}
		return nil
	})
}

// look returns the test whose turn it is, or the zero one.
func (s *Server) look(tell bool) (Test, error) {
	stamp, _ := os.Stat(filepath.Join(s.Dir, FileName)) // Read reports a fault.
	if stamp == nil || s.stamp == nil || !os.SameFile(stamp, s.stamp) || !stamp.ModTime().Equal(s.stamp.ModTime()) {
		var err error
		if s.queue, err = Read(s.Dir); err != nil {
			return Test{}, err
		}
		s.stamp = stamp
	}
	var workers work.Status
	if s.Workers != nil {
		workers = s.Workers.Status()
		s.review(workers)
	}
	if tell {
		s.writeStatus(workers)
	}
	ready := s.queue.ready()
	// With nothing else to play, a blocked test stays, and its workers try again by themselves.
	for _, suits := range []func(Test) bool{
		func(t Test) bool { return s.blocks[t.ID] == nil || time.Now().After(s.blocks[t.ID].until) },
		func(t Test) bool { return t.ID == s.playing },
		func(Test) bool { return true },
	} {
		if at := slices.IndexFunc(ready, suits); at >= 0 {
			return ready[at], nil
		}
	}
	return Test{}, nil
}

// review blocks the test in play if no worker can play it. A new worker gives every test another chance.
func (s *Server) review(status work.Status) {
	known := map[string]bool{}
	for _, w := range status.Workers {
		if known[w.ID] = w.State != work.Silent; known[w.ID] && !s.known[w.ID] {
			for _, b := range s.blocks {
				b.until = time.Time{}
			}
		}
		if w.State == work.Playing {
			delete(s.blocks, s.playing)
		}
	}
	s.known = known
	b := cmp.Or(s.blocks[s.playing], new(block))
	if status.Unserved != "" && s.playing != 0 && time.Now().After(b.until) {
		b.reason, b.pause = status.Unserved, min(max(2*b.pause, firstPause), longestPause)
		b.until, s.blocks[s.playing] = time.Now().Add(b.pause), b
		s.Warn(fmt.Sprintf("no worker can play test %d, so the others go first", s.playing))
	}
}

func (s *Server) writeStatus(workers work.Status) {
	now := status{Test: s.playing, Workers: workers.Workers, Blocked: map[int]string{}}
	if s.playing != 0 {
		now.Standing = *s.standing.Load()
	}
	for id, b := range s.blocks {
		now.Blocked[id] = b.reason
	}
	data, err := json.Marshal(now)
	if err == nil && !bytes.Equal(data, s.written) {
		err = atomicfile.WriteBytes(filepath.Join(s.Dir, statusFile), data)
	}
	if s.written = data; err != nil {
		s.written = nil
		s.Warn(fmt.Sprintf("lists of the queue are out of date: %v", err))
	}
}
