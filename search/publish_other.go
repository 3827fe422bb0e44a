//go:build !amd64 || purego

package search

import "sync/atomic"

// publish writes a slot that other threads read.
func publish(s *slot, head, body uint64) {
	atomic.StoreUint64(&s.head, head)
	atomic.StoreUint64(&s.body, body)
}
