package work

import (
	"cmp"
	"context"
	"iter"
	"sync"
)

// unitsAhead is how many units each job may get ahead of the oldest unfinished
// one, so that a long game at the head of the line leaves no core idle.
const unitsAhead = 4

// RunInOrder is Run for a stream of units, in place of Take. It commits their results one at a
// time, in the order of the stream. Place returns a unit's place in that, from 0.
func (s Stage[Unit, Result]) RunInOrder(ctx context.Context, units iter.Seq2[Unit, error], place func(Unit) int) error {
	var (
		mutex            sync.Mutex
		taken, committed int
		readErr, ended   error
		// moved is closed when a unit is committed.
		moved = make(chan struct{})
		early = map[int]func() error{}
	)
	next, stop := iter.Pull2(units)
	s.Take = func(ctx context.Context, jobs int) (unit Unit, ok bool) {
		mutex.Lock()
		defer mutex.Unlock()
		for ctx.Err() == nil && taken-committed >= unitsAhead*jobs {
			wait := moved
			mutex.Unlock()
			select {
			case <-wait:
			case <-ctx.Done():
			}
			mutex.Lock()
		}
		if ctx.Err() == nil && readErr == nil {
			unit, readErr, ok = next()
		}
		if ok = ok && readErr == nil; ok {
			taken++
		}
		return unit, ok
	}
	commit := s.Commit
	s.Commit = func(unit Unit, result Result) error {
		mutex.Lock()
		defer mutex.Unlock()
		early[place(unit)] = func() error { return commit(unit, result) }
		for ; ended == nil && early[committed] != nil; committed++ {
			ended = early[committed]()
			delete(early, committed)
		}
		close(moved)
		moved = make(chan struct{})
		return ended
	}
	err := s.Run(ctx)
	mutex.Lock()
	defer mutex.Unlock()
	if stop(); ended != nil {
		// The stream may have failed beyond the units that were needed.
		return err
	}
	return cmp.Or(err, readErr)
}
