package lab

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

func choice(t *testing.T, game *games.Game, options search.Options, line string) string {
	t.Helper()
	record, err := game.ParseLine(line)
	if err != nil {
		t.Fatal(err)
	}
	player, err := Open(game, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	turn := search.Turn{
		Position: record.Final(), Start: record.Start, Moves: record.Moves, Limits: search.Limits{Depth: 2},
	}
	result, err := player.Play(t.Context(), turn)
	if err != nil {
		t.Fatal(err)
	}
	return turn.Position.FormatMove(result.Move)
}

func TestEveryPresetTakesBackAQueenAsEitherSide(t *testing.T) {
	for _, preset := range Presets() {
		for line, want := range map[string]string{
			"startpos moves e2e4 e7e5 d2d4 d7d6 d4e5 d6e5 d1d8": "e8d8",
			"startpos moves e2e4 d7d5 d2d3 d5e4 d3e4 d8d1":      "e1d1",
			"startpos moves e2e4 d7d5 e4d5 d8d5 b1c3 g8f6 c3d5": "f6d5",
		} {
			if got := choice(t, chess.Game(), search.Options{Preset: preset}, line); got != want {
				t.Errorf("%s answers %s with %s, want %s", preset, line, got, want)
			}
		}
	}
}

func TestShogiNetworksTakeBackABishopAsEitherSide(t *testing.T) {
	for _, preset := range []string{"compare", "sequence"} {
		for line, square := range map[string]string{
			"startpos moves 7g7f 3c3d 8h2b+":      "2b",
			"startpos moves 7g7f 3c3d 2g2f 2b8h+": "8h",
		} {
			if got := choice(t, shogi.Game(), search.Options{Preset: preset}, line); !strings.HasSuffix(got, square) {
				t.Errorf("%s answers %s with %s, want a capture on %s", preset, line, got, square)
			}
		}
	}
}

func TestReadyPresetsAreThoseThatOpen(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		for _, preset := range Presets() {
			if _, err := Open(game, search.Options{Preset: preset}, nil); (err == nil) != Ready(game, preset) {
				t.Errorf("%s in %s: Ready is %v, and Open gives %v", preset, game.Name, Ready(game, preset), err)
			}
		}
	}
}

func TestShippedWeightsStaySmall(t *testing.T) {
	files, _ := fs.Glob(shipped, "weights/*.weights")
	total := 0
	for _, name := range files {
		data, _ := shipped.ReadFile(name)
		total += len(data)
	}
	if total == 0 || total >= 10_000_000 {
		t.Errorf("the weights take %d bytes", total)
	}
}

func TestAMissingModelNamesTheGamesThatHaveOne(t *testing.T) {
	game := *shogi.Game()
	game.Name = "minishogi"
	if _, err := Open(&game, search.Options{Preset: "compare"}, nil); err == nil ||
		!strings.Contains(err.Error(), "for chess and shogi, but not for minishogi") {
		t.Errorf("got %v", err)
	}
}
