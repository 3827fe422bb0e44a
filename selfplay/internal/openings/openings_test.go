package openings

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
	"github.com/sentei/sentei/search"
)

func openingSource(t testing.TB, game *games.Game) func(uint64, Stream, int) games.Record {
	maker, err := NewGenerator(game)
	if err != nil {
		t.Fatal(err)
	}
	return func(seed uint64, stream Stream, index int) games.Record {
		opening, err := maker.Opening(t.Context(), seed, stream, index)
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
			stream := Stream(i) % streams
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
				opening(1, ForMatches, i)
			}
		})
	}
}

func bookOf(t *testing.T, o BookOptions, name, content string) *Book {
	t.Helper()
	o.Paths = []string{fileWith(t, name, content)}
	b, err := ReadBook(t.Context(), chess.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestABookReadsAlikeHoweverItIsStored(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(twoOpenings)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	plain := bookOf(t, BookOptions{}, "book.epd", twoOpenings)
	for name, content := range map[string]string{"crlf.epd": strings.ReplaceAll(twoOpenings, "\n", "\r\n"),
		"book.epd.gz": packed.String()} {
		if b := bookOf(t, BookOptions{}, name, content); len(b.Lines) != 2 || !slices.Equal(b.Lines, plain.Lines) ||
			b.Hash != plain.Hash {
			t.Errorf("%s: %q, want %q", name, b.Lines, plain.Lines)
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
	o := BookOptions{InOrder: true, Warn: func(message string) { warnings += message }}
	want := []string{"startpos moves e2e4 e7e5 g1f3", "startpos moves d2d4 d7d5 c2c4"}
	if b := bookOf(t, o, "book.pgn", pgn); !slices.Equal(b.Lines, want) {
		t.Errorf("lines %q, want %q", b.Lines, want)
	}
	wantPhrases(t, warnings, "game is over: 1", "earlier position: 1")
	o.Plies = 1
	if b := bookOf(t, o, "book.pgn", pgn); len(b.Lines) != 4 || b.Lines[3] != "startpos moves f2f3" {
		t.Errorf("cut to a ply: %q", b.Lines)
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
		o := BookOptions{Paths: []string{path}, Seed: seed, Warn: func(text string) { t.Error(text) }}
		b, err := ReadBook(t.Context(), game, o)
		if err != nil || len(b.Lines) != 3 || b.Lines[0] != "startpos moves 5g5f" {
			t.Fatalf("seed %d: %v, %v", seed, b, err)
		}
		seconds[b.Lines[1]] = true
	}
	if len(seconds) != 2 {
		t.Errorf("the seed chooses among %v", seconds)
	}
}

const twoOpenings = `rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6
rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - id "second";
`

func fileWith(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantPhrases(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}
