package booktable

import (
	"strings"
	"testing"
)

func TestAFullTableRefusesAnotherMove(t *testing.T) {
	// Memory that is never touched costs nothing.
	table := make(Table, MaxEntries-1, MaxEntries)
	if err := table.Add(Entry{Weight: 1}); err != nil {
		t.Fatal(err)
	}
	err := table.Add(Entry{Weight: 1})
	if err == nil || !strings.Contains(err.Error(), "more than 16777216 moves") || len(table) != MaxEntries {
		t.Errorf("%d entries, %v", len(table), err)
	}
}
