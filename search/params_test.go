package search

import (
	"testing"

	"github.com/sentei/sentei/games/chess"
)

func TestShiftsFollowTheirDecision(t *testing.T) {
	rows, err := Parameters(chess.Game(), "learned")
	if err != nil {
		t.Fatal(err)
	}
	active := map[string]bool{}
	for _, row := range rows {
		active[row.Name] = row.Active
	}
	if active["shift.prune.1"] || !active["shift.rest.1"] {
		t.Errorf("shift.prune.1 is active: %v; shift.rest.1: %v", active["shift.prune.1"], active["shift.rest.1"])
	}
}
