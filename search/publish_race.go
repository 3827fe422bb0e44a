//go:build race

package search

import "sync/atomic"

// publish writes a slot that other threads read, in a way that the race detector accepts.
func publish(s *slot, head, body uint64) {
	atomic.StoreUint64(&s.head, head)
	atomic.StoreUint64(&s.body, body)
}
