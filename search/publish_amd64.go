//go:build !purego

package search

// publish writes a slot that other threads read. Go's atomic store would wait for the
// cache line, which another core often holds; a plain one is as atomic on this processor.
//
//go:noescape
func publish(s *slot, head, body uint64)
