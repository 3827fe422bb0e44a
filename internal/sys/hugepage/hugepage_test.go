package hugepage

import "testing"

func TestTablesHaveTheirLengthAndAreZero(t *testing.T) {
	for _, n := range []int{0, 1, size/2/64 - 1, size / 64, size/64 + 1, 5 * size / 64} {
		table := Make[[8]uint64](n)
		if len(table) != n || cap(table) != n {
			t.Fatalf("asked for %d, got %d of %d", n, len(table), cap(table))
		}
		for i := range table {
			if table[i] != [8]uint64{} {
				t.Fatalf("element %d of %d is not zero", i, n)
			}
		}
	}
}
