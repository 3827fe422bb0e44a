package chess

import (
	"testing"

	"github.com/sentei/sentei/games/gamestest"
)

func TestConformance(t *testing.T) {
	gamestest.Run(t, Game(), kiwipete, rookEnding, promotions, shuffled960,
		"1r4kr/1p4p1/8/8/8/8/1P4P1/RK4R1 w KQkq - 0 1",
		"8/8/4k3/8/8/3K4/8/R7 w - - 90 120",
		"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
	)
}
