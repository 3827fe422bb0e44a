package cluster_test

import (
	"os"
	"testing"

	"github.com/sentei/sentei/cli"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

const asProgram = "CLUSTER_TEST_PROGRAM"

// The test binary also serves as the program.
func TestMain(m *testing.M) {
	fakeengine.RunIfAsked(chess.Game())
	if os.Getenv(asProgram) != "" {
		cli.Main(chess.Game())
	}
	os.Exit(m.Run())
}
