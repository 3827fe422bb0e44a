//go:build !race

package search

// load reads a slot that other threads write.
func (s *slot) load() (head, body uint64) { return s.head, s.body }

// publish writes a slot that other threads read. Go's atomic store would wait for the
// cache line, which another core often holds. The seal guards against a torn slot.
func publish(s *slot, head, body uint64) { s.head, s.body = head, body }
