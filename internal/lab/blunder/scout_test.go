package blunder

import (
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/search"
)

func TestScoutSeesWhichMovesLose(t *testing.T) {
	game := chess.Game()
	s := must(newScout(game, rootDepth).open(game))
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

func TestScoutGivesItsLastDepthOnTheScaleOfLichess(t *testing.T) {
	const depth = rootDepth + 3
	game := chess.Game()
	line := games.Record{Start: must(game.Parse("r1bqkb1r/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4"))}
	r := must(must(newScout(game, depth).open(game)).read(t.Context(), line))
	want := must(search.New(game, search.Options{Preset: "hand", HashMB: 1})).
		Search(t.Context(), line.Start, search.Limits{Depth: depth})
	score := analysis.InChess(want.Score, game.Evaluators[0].Pawn)
	if got := r.Scores[rootDepth-1]; r.Nodes != want.Nodes || got != score || got <= want.Score {
		t.Errorf("%d nodes and the score %d, want %d and %d", r.Nodes, got, want.Nodes, score)
	}
}

func BenchmarkScout(b *testing.B) {
	game := chess.Game()
	s, positions := must(newScout(game, DefaultOptions().ScoutDepth).open(game)), somePositions(2)[:60]
	for i := 0; b.Loop(); i++ {
		must(s.read(b.Context(), games.Record{Start: positions[i%len(positions)]}))
	}
}
