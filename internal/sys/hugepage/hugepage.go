// Package hugepage allocates large tables that are read at random.
package hugepage

import "unsafe"

const size = 2 << 20

// Make returns n zero elements, and asks the system to map them in huge pages.
// With small pages, most probes of a large table also miss the address cache.
func Make[T any](n int) []T {
	width := int(unsafe.Sizeof(*new(T)))
	if n*width < size/2 {
		return make([]T, n)
	}
	// The spare room is never touched, and lets the table start on a boundary.
	pages := (n*width + size - 1) / size
	room := make([]T, (pages+1)*size/width)
	table := room[int(-uintptr(unsafe.Pointer(&room[0]))%size)/width:]
	advise(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), pages*size))
	return table[:n:n]
}
