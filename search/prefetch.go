//go:build (amd64 || arm64) && !purego

package search

// prefetch asks the processor for two cache lines, and does not wait for them.
//
//go:noescape
func prefetch(b *bucket, eval *uint64)

// prefetchRow asks for all of a row.
//
//go:noescape
func prefetchRow(row []int16)

// prefetchCorrections asks for a slot of each table.
//
//go:noescape
func prefetchCorrections(tables *[correctionTables][correctionSlots]int16, places *correctionPlaces)
