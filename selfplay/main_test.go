package selfplay

import (
	"os"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// The test binary also serves as an outside engine, and as a match to kill.
func TestMain(m *testing.M) {
	fakeengine.RunIfAsked(chess.Game(), shogi.Game())
	runVictimIfAsked()
	os.Exit(m.Run())
}
