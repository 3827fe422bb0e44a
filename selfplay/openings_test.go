package selfplay

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/search"
)

func openingSource(t testing.TB, game *games.Game) func(uint64, openingStream, int) games.Record {
	maker, err := newOpeningMaker(game)
	if err != nil {
		t.Fatal(err)
	}
	return func(seed uint64, stream openingStream, index int) games.Record {
		opening, err := maker.opening(t.Context(), seed, stream, index)
		if err != nil {
			t.Fatal(err)
		}
		return opening
	}
}

func TestGeneratedOpeningsAreVariedLevelAndRepeatable(t *testing.T) {
	// About a fifteenth of shogi's are lopsided, and a fifth without the level
	// check. Fewer openings would tell those apart only by luck.
	const count = 120
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		used, fresh := openingSource(t, game), openingSource(t, game)
		judge, err := search.New(game, search.Options{Preset: "hand", HashMB: 1})
		if err != nil {
			t.Fatal(err)
		}
		positions, lopsided := map[uint64]bool{}, 0
		for i := count - 1; i >= 0; i-- {
			stream := openingStream(i) % openingStreams
			opening := used(uint64(i%2), stream, i/6)
			p := opening.Final()
			positions[p.Status().Key] = true
			if len(opening.Moves) < leastOpeningPlies || streamOf(p.Status().Key) != stream {
				t.Errorf("%s: %s is short, or not of stream %d", game.Name, game.FormatLine(opening), stream)
			}
			if score := judge.Search(t.Context(), p, search.Limits{Nodes: 10 * levelNodes}).Score; max(score,
				-score) > 2*levelScore {
				lopsided++
			}
			if i < 3 && !slices.Equal(opening.Moves, fresh(uint64(i%2), stream, i/6).Moves) {
				t.Errorf("%s: opening %d depends on those made before it", game.Name, i)
			}
		}
		if len(positions) != count || lopsided > count/7 {
			t.Errorf("%s: of %d openings, %d differ and a deeper search calls %d lopsided", game.Name, count,
				len(positions), lopsided)
		}
	}
}

func BenchmarkOpening(b *testing.B) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		b.Run(game.Name, func(b *testing.B) {
			opening := openingSource(b, game)
			for i := 0; b.Loop(); i++ {
				opening(1, matchOpenings, i)
			}
		})
	}
}

const twoOpenings = `rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6
rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - id "second";
`

func bookOf(t *testing.T, o MatchOptions, name, content string) *book {
	t.Helper()
	o.Openings = []string{fileWith(t, name, content)}
	b, err := readBook(t.Context(), chess.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAFourFieldOpeningKeepsItsEnPassantSquare(t *testing.T) {
	var log bytes.Buffer
	o := cheapMatch(t, 1, fakeengine.Player(), "hand")
	o.Openings, o.OpeningsInOrder, o.Log, o.Dir = []string{fileWith(t, "book.epd", twoOpenings)}, true, &log,
		t.TempDir()
	playMatch(t, chess.Game(), o)
	const fen = "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6"
	wantPhrases(t, log.String(), "> position fen "+fen, "> go nodes 150", "< bestmove")
	wantPhrases(t, contentOf(t, gamesPath(chess.Game(), o.Dir)), `[FEN "`+fen)
}

func TestABookReadsAlikeHoweverItIsStored(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(twoOpenings)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	plain := bookOf(t, MatchOptions{}, "book.epd", twoOpenings)
	for name, content := range map[string]string{"crlf.epd": strings.ReplaceAll(twoOpenings, "\n", "\r\n"),
		"book.epd.gz": packed.String()} {
		if b := bookOf(t, MatchOptions{}, name, content); len(b.lines) != 2 || !slices.Equal(b.lines, plain.lines) ||
			b.hash != plain.hash {
			t.Errorf("%s: %q, want %q", name, b.lines, plain.lines)
		}
	}
}

func TestABookOfUntidyGames(t *testing.T) {
	const pgn = `[Event "a blank line among the tags"]

[White "A"]

1. e4 e5 2. Nf3 *
[Event "none between games"]
1. d4 d5 2. c4 *
[Event "a transposition"]
1. Nf3 e5 2. e4 *
[Event "over"]
1. f3 e5 2. g4 Qh4# 0-1
`
	var warnings string
	o := MatchOptions{OpeningsInOrder: true, Warn: func(message string) { warnings += message }}
	want := []string{"startpos moves e2e4 e7e5 g1f3", "startpos moves d2d4 d7d5 c2c4"}
	if b := bookOf(t, o, "book.pgn", pgn); !slices.Equal(b.lines, want) {
		t.Errorf("lines %q, want %q", b.lines, want)
	}
	wantPhrases(t, warnings, "game is over: 1", "earlier position: 1")
	o.OpeningPlies = 1
	if b := bookOf(t, o, "book.pgn", pgn); len(b.lines) != 4 || b.lines[3] != "startpos moves f2f3" {
		t.Errorf("cut to a ply: %q", b.lines)
	}
}

func TestABadOpeningIsNamed(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Openings = []string{fileWith(t, "book.epd", twoOpenings+"rnbqkbnr/pppppppp/9/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n")}
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "book.epd", "3")
}

func TestCopiesOfGamesAreNoEvidence(t *testing.T) {
	// The built-in search is known to repeat itself; an engine has to show it.
	for spec, repeated := range map[string]int{"none": 0, fakeengine.Player(): 2} {
		o := cheapMatch(t, 50, "hand", spec)
		o.Openings, o.Jobs, o.Dir = []string{fileWith(t, "book.epd", twoOpenings)}, 2, t.TempDir()
		result, warnings := playMatch(t, chess.Game(), o)
		if result.Games != 4 || result.Repeated != repeated {
			t.Errorf("%s: %d games and %d repeated pairs, want 4 and %d", spec, result.Games, result.Repeated, repeated)
		}
		wantPhrases(t, warnings, "fewer openings (2) than pairs (50)", "repeat")
		wantAgreement(t, chess.Game(), o.Dir, result)
	}
}

func TestWalksThroughABookKeepTheirWeightsWhenShuffled(t *testing.T) {
	game := shogi.Game()
	text := fmt.Sprintf("sfen %s\n6g6f none 0 0 1\n5g5f none 0 0 1000000\n4g4f none 0 0 1\n", game.Start())
	path := filepath.Join(t.TempDir(), "book.db")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	seconds := map[string]bool{}
	for seed := range uint64(20) {
		o := MatchOptions{Openings: []string{path}, Seed: seed, Warn: func(text string) { t.Error(text) }}
		b, err := readBook(t.Context(), game, o)
		if err != nil || len(b.lines) != 3 || b.lines[0] != "startpos moves 5g5f" {
			t.Fatalf("seed %d: %v, %v", seed, b, err)
		}
		seconds[b.lines[1]] = true
	}
	if len(seconds) != 2 {
		t.Errorf("the seed chooses among %v", seconds)
	}
}
