package shogi

import (
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/gamestest"
)

// The search finds abilities by type assertion, so it would lose one silently.
var (
	_ interface {
		games.NullMover
		games.Checker
		games.Exchanger
		games.MateFinder
		games.Declarer
		games.Mailbox
		games.Inspector
		games.Sketcher
		games.Outliner
		games.Forecaster
		games.NullForecaster
	} = (*position)(nil)
	_ games.Estimator = (*evaluator)(nil)
	_ games.Estimator = (*networkEvaluator)(nil)
)

func TestConformance(t *testing.T) {
	gamestest.Run(t, Game(), matsuri, mostMoves, bareKings, oneKing, handicap, ninePawns,
		"+R+B+P+P+P+P+P+P+P/4K3+P/9/9/9/9/9/9/4k4 b RB 1",
		"8k/9/7+R1/9/9/9/9/9/K8 b P 1",
		"8k/9/9/9/9/9/9/9/K6R1 b - 1 moves 2i1i 1a2a 1i2i 2a1a 2i1i 1a2a 1i2i 2a1a 2i1i 1a2a 1i2i 2a1a",
	)
}
