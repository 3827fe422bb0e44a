// Package booktable holds the moves of an opening book by the hash of their
// position, in 16 bytes each.
package booktable

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxEntries bounds a table at 256 MiB.
const MaxEntries = 1 << 24

// Entry is a move, in any encoding, of the position with that key.
type Entry struct {
	Key          uint64
	Move, Weight uint32
}

// Table is filled by Add, and then sorted once for Find.
type Table []Entry

// Add keeps an entry, unless its weight is zero.
func (t *Table) Add(entry Entry) error {
	if len(*t) == MaxEntries {
		return fmt.Errorf("the book has more than %d moves", MaxEntries)
	}
	if entry.Weight > 0 {
		*t = append(*t, entry)
	}
	return nil
}

// Sort keeps the heaviest entry of a move that was added more than once.
func (t *Table) Sort() {
	slices.SortFunc(*t, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Move, b.Move), cmp.Compare(b.Weight, a.Weight))
	})
	*t = slices.CompactFunc(*t, func(a, b Entry) bool { return a.Key == b.Key && a.Move == b.Move })
}

// Find returns the entries of a position.
func (t Table) Find(key uint64) []Entry {
	first, _ := slices.BinarySearchFunc(t, key, func(e Entry, key uint64) int { return cmp.Compare(e.Key, key) })
	end := first
	for end < len(t) && t[end].Key == key {
		end++
	}
	return t[first:end]
}
