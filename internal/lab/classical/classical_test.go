package classical

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab/plain"
)

func TestEvaluationFollowsTheFormula(t *testing.T) {
	game := chess.Game()
	j, err := newJudge(game)
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]games.Score{
		"startpos": 0,
		// 30 moves against 20, and d5 is attacked.
		"startpos moves e2e4": 10 + 5,
		// A rook with 9 moves, and the right to castle short.
		"4k3/8/8/8/8/8/8/4K2R w K - 0 1": 500 + 9 + 25,
		"r3k3/8/8/8/8/8/8/4K3 w q - 0 1": -500 - 10 - 15,
		// A queen with 17 moves that sees d4 and d5, against a knight with 8 that sees d4 and e5.
		"4k3/8/2n5/8/8/8/8/3QK3 w - - 0 1": 900 - 300 + (17 + 4) - (8 + 5),
	} {
		record, err := game.ParseLine(line)
		if err != nil {
			t.Fatal(err)
		}
		j.Enter(record.Final())
		if got := j.Leaf(record.Final()); got != want {
			t.Errorf("%s: %d, want %d", line, got, want)
		}
	}
}

func TestOtherPiecesAreRefused(t *testing.T) {
	if _, err := New(shogi.Game(), plain.Options{}); err == nil || !strings.Contains(err.Error(), "only chessmen") {
		t.Errorf("shogi gave %v", err)
	}
}
