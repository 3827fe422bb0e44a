package records

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// kingsPawn is a Polyglot book of 1. e4 c5.
const kingsPawn = "\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\x00\x01\x00\x00\x00\x00" +
	"\x82\x3c\x9b\x50\xfd\x11\x41\x96\x0c\xa2\x00\x01\x00\x00\x00\x00"

// shogiBook writes a book from lines of moves, each ending in its last move's count.
func shogiBook(t *testing.T, lines ...string) string {
	t.Helper()
	text := "#YANEURAOU-DB2016 1.00\n"
	for _, line := range lines {
		words := strings.Fields(line)
		last := len(words) - 2
		record, err := shogi.Game().ParseLine("startpos moves " + strings.Join(words[:last], " "))
		if err != nil {
			t.Fatal(err)
		}
		text += fmt.Sprintf("sfen %s\n%s none 0 0 %s\n", record.Final(), words[last], words[last+1])
	}
	return text
}

func walks(t *testing.T, game *games.Game, book string, options Options) (lines []string) {
	t.Helper()
	options.Stdin = strings.NewReader(book)
	read, skipped, err := readAll(t.Context(), game, options, "-")
	if err != nil || len(skipped) > 0 {
		t.Fatalf("skipped %v, %v", skipped, err)
	}
	for _, record := range read {
		lines = append(lines, strings.TrimPrefix(game.FormatLine(record), "startpos moves "))
	}
	return lines
}

func TestWalksFollowTheWeightsAndUseUpTheBook(t *testing.T) {
	game := shogi.Game()
	book := shogiBook(t, "5g5f 90", "1g1f 10", "5g5f 5c5d 30", "5g5f 8c8d 60")
	firsts := map[string]int{}
	for seed := range uint64(500) {
		lines := walks(t, game, book, Options{Seed: seed})
		firsts[lines[0]]++
		if slices.Sort(lines); !slices.Equal(lines, []string{"1g1f", "5g5f 5c5d", "5g5f 8c8d"}) {
			t.Fatalf("seed %d: %q", seed, lines)
		}
	}
	for line, want := range map[string]int{"1g1f": 50, "5g5f 5c5d": 150, "5g5f 8c8d": 300} {
		if off := firsts[line] - want; off*off > 9*want {
			t.Errorf("%s came first %d times, want about %d", line, firsts[line], want)
		}
	}
	two := Options{EnoughWalks: func(walks, _ int) bool { return walks == 2 }}
	if lines := walks(t, game, book, two); !slices.Equal(lines, walks(t, game, book, Options{})[:2]) {
		t.Errorf("the first two walks are %q", lines)
	}
	if lines := walks(t, game, book, Options{BookPlies: 1}); len(lines) != 2 || !slices.Contains(lines, "5g5f") {
		t.Errorf("one ply deep: %q", lines)
	}
}

func TestAWalkEndsBeforeItComesRound(t *testing.T) {
	book := shogiBook(t, "5i5h 2", "5i5h 5a5b 2", "5i5h 5a5b 5h5i 2", "5i5h 5a5b 5h5i 5b5a 2")
	lines := walks(t, shogi.Game(), book, Options{BookPlies: 1 << 30})
	if !slices.Equal(lines, []string{"5i5h 5a5b 5h5i"}) {
		t.Errorf("got %q", lines)
	}
}

func TestTranspositionsGiveOneLine(t *testing.T) {
	book := shogiBook(t, "1g1f 2", "9g9f 2", "1g1f 1c1d 2", "9g9f 1c1d 2", "1g1f 1c1d 9g9f 2", "9g9f 1c1d 1g1f 2",
		"1g1f 1c1d 9g9f 9c9d 2", "1g1f 1c1d 9g9f 5c5d 2")
	for seed := range uint64(10) {
		if lines := walks(t, shogi.Game(), book, Options{Seed: seed}); len(lines) != 2 {
			t.Errorf("seed %d: %q", seed, lines)
		}
	}
}

func TestABookForOneColourGoesOnByTheMovesThatItAnswers(t *testing.T) {
	for book, want := range map[string][]string{
		shogiBook(t, "5g5f 2", "5g5f 8c8d 2h5h 2", "5g5f 8c8d 2h5h 8d8e 7g7f 2", "5g5f 1c1d 1g1f 2"): {
			"5g5f 1c1d 1g1f", "5g5f 8c8d 2h5h 8d8e 7g7f",
		},
		// A book for both colours ends where it ends, though a move would lead back into it.
		shogiBook(t, "5g5f 2", "5g5f 8c8d 2", "5g5f 8c8d 2h5h 8d8e 2"): {"5g5f 8c8d"},
	} {
		if lines := walks(t, shogi.Game(), book, Options{}); !slices.Equal(slices.Sorted(slices.Values(lines)), want) {
			t.Errorf("got %q, want %q", lines, want)
		}
	}
	if lines := walks(t, chess.Game(), kingsPawn[16:], Options{}); !slices.Equal(lines, []string{"e2e4 c7c5"}) {
		t.Errorf("a book for Black gives %q", lines)
	}
}

// everyMove is a book without end.
type everyMove struct{ lookups int }

func (*everyMove) Starts() []string { return []string{shogi.Game().Start().String()} }

func (e *everyMove) Moves(p games.Position) (moves []games.BookMove) {
	e.lookups++
	for _, m := range p.Moves(games.All, make([]games.Move, 0, games.MaxMoves)) {
		moves = append(moves, games.BookMove{Move: m, Weight: 1})
	}
	return moves
}

func TestWalksThroughAnEndlessBookAreBounded(t *testing.T) {
	lines, book := 0, new(everyMove)
	r := reader{game: shogi.Game(), options: Options{BookPlies: 1 << 30},
		yield: func(record games.Record, _ error) bool {
			lines++
			return len(record.Moves) <= shogi.Game().MaxPlies
		}}
	if err := r.walk(t.Context(), book); err != nil || lines == 0 || book.lookups > maxSteps/20 {
		t.Errorf("%d lines from %d positions, %v", lines, book.lookups, err)
	}
}

func TestBooksAreToldByContentInAnyWrapping(t *testing.T) {
	db := shogiBook(t, "2g2f 2", "2g2f 8c8d 2")
	for want, contents := range map[string][]string{
		"e2e4 c7c5": {kingsPawn, gzipped(kingsPawn), zipped("README", "words", "books/a.bin", kingsPawn)},
		"2g2f 8c8d": {db, "\ufeff" + strings.ReplaceAll(db, "\n", "\r\n"), zipped("a.db", db, "Thumbs.db", "\x00")},
	} {
		for i, content := range contents {
			path := put(t, t.TempDir(), "book", content)
			game := Detect(path, both())
			if game == nil || !slices.Equal(walks(t, game, content, Options{}), []string{want}) {
				t.Fatalf("%s: wrapping %d is misread", want, i)
			}
			if book, err := ReadBook(t.Context(), game, path); err != nil || len(book.Moves(game.Start())) != 1 {
				t.Errorf("%s: wrapping %d gives no book: %v", want, i, err)
			}
		}
	}
	if _, err := ReadBook(t.Context(), chess.Game(), put(t, t.TempDir(), "a.pgn", foolsMate)); err == nil {
		t.Error("a game was taken for a book")
	}
}

func TestAFormatThatIsNotReadIsNamed(t *testing.T) {
	for _, test := range []struct{ name, content, want string }{
		{"a.sbk", "\n\x03abc\n" + shogi.Game().Start().String(), "a ShogiGUI book; convert it"},
		{"a.zip", zipped("README", "words", "b/a.SBK", "\x00"),
			"a.zip/b/a.SBK: no usable record: it is a ShogiGUI book"},
		{"a.ctg", "\x00\x01", "a ChessBase book"},
		{"a.si4", "Scid.si\x00", "export it from Scid as PGN"},
	} {
		path := put(t, t.TempDir(), test.name, test.content)
		game := Detect(path, both())
		if game == nil {
			t.Fatalf("%s shows no game", test.name)
		}
		if _, _, err := readAll(t.Context(), game, Options{}, path); err == nil ||
			!strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.name, err, test.want)
		}
	}
}
