package records

import (
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

func TestAReplayerForgetsTheLastGame(t *testing.T) {
	const shuffle = " g1f3 g8f6 f3g1 f6g8"
	for game, lines := range map[*games.Game][]string{
		chess.Game(): {"startpos moves" + shuffle + shuffle, "startpos moves" + shuffle,
			"1r2k3/8/8/8/8/8/8/1R2K3 w Bb - 0 1 moves e1b1", "startpos"},
		shogi.Game(): {"startpos moves 7g7f", "startpos moves 2g2f"},
	} {
		var replayer Replayer
		for _, line := range lines {
			record, err := game.ParseLine(line)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := replayer.Final(record), record.Final(); got.String() != want.String() ||
				got.Outcome() != want.Outcome() {
				t.Errorf("%s ends in %s, %v; want %s, %v", line, got, got.Outcome(), want, want.Outcome())
			}
		}
	}
}
