package remote

import (
	"testing"

	"github.com/sentei/sentei/player"
)

func TestEnginesWithOneProgramNameGoByTheirPlayersNames(t *testing.T) {
	players := []player.Settings{
		{Name: "new", Command: "a/engine"}, {Name: "old", Command: "b/engine"}, {Name: "x", Command: "sf"},
		{Name: "y", Command: "sf"},
	}
	for i, want := range []string{"new", "old", "sf", "sf"} {
		if got := engineName(players[i], players); got != want {
			t.Errorf("%s is declared as %s, want %s", players[i].Name, got, want)
		}
	}
}
