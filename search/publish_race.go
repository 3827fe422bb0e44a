//go:build race

package search

import "sync/atomic"

// These read and write a slot in a way that the race detector accepts.

func (s *slot) load() (head, body uint64) {
	return atomic.LoadUint64(&s.head), atomic.LoadUint64(&s.body)
}

func publish(s *slot, head, body uint64) {
	atomic.StoreUint64(&s.head, head)
	atomic.StoreUint64(&s.body, body)
}
