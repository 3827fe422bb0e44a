package blunder

import (
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

func TestScoutSeesWhichMovesLose(t *testing.T) {
	game := chess.Game()
	s := must(defaultScout(game).open(game))
	// In the first, every rook move up the file allows mate or loses the rook.
	for fen, want := range map[string][2]float64{
		"4r1k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1": {7, 13}, game.Start().String(): {0, 4},
	} {
		line := games.Record{Start: must(game.Parse(fen))}
		v := newView(moment{line: line}, must(s.read(t.Context(), line)))
		if losing := v.losing(2 * losingDrop); losing < want[0] || losing > want[1] {
			t.Errorf("%s: %v moves lose heavily", fen, losing)
		}
	}
}

func BenchmarkScout(b *testing.B) {
	game := chess.Game()
	s, positions := must(defaultScout(game).open(game)), somePositions(2)[:60]
	for i := 0; b.Loop(); i++ {
		must(s.read(b.Context(), games.Record{Start: positions[i%len(positions)]}))
	}
}
