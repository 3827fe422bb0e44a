//go:build (amd64 || arm64) && !purego

package search

// prefetch asks the processor for a cache line, and does not wait for it.
//
//go:noescape
func prefetch(b *bucket)
