package chess

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess/internal/pgn"
)

const (
	puzzleHeader = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
	puzzleFEN    = "6k1/r4ppp/8/8/8/8/8/3R2K1 b - - 3 30"
	puzzleRow    = "0-1aB," + puzzleFEN + ",a7b7 d1d8,600,80,95,12,mate short,https://example.org/a#59,\n"
)

func TestPuzzlesAsSpreadsheetsSaveThem(t *testing.T) {
	table := puzzleHeader + puzzleRow
	quoted := `"` + strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(strings.TrimSpace(table)) + `"`
	for _, text := range []string{
		table, puzzleRow, quoted,
		"\ufeff" + strings.ReplaceAll(table, "\n", "\r\n"),
		"sep=;\n" + strings.ReplaceAll(table, ",", ";"),
		strings.ReplaceAll(table, ",", "\t"),
		strings.ReplaceAll(table, ",", " , "),
		"2025 puzzles,,,\n,,,\n" + strings.ToLower(puzzleHeader) + ",,,\n\n" + puzzleRow + puzzleHeader,
		"," + puzzleHeader + "," + puzzleRow,
		strings.Replace(table, "a7b7 d1d8", "A7B7 Rd8#", 1),
		strings.Replace(table, " - - ", " – — ", 1),
		strings.Replace(table, ",600,", ",\"about\n\n\"\"600\"\"\",", 1),
	} {
		records, faults := readAll(t, text)
		if len(records) != 1 || len(faults) != 0 {
			t.Errorf("%d records and faults %v in\n%s", len(records), faults, text)
			continue
		}
		got := records[0]
		if Game().FormatLine(got) != puzzleFEN+" moves a7b7 d1d8" ||
			got.Outcome != (games.Outcome{Result: games.FirstWins, Ending: games.Checkmate}) ||
			len(got.Tags) != 7 || got.Tag("PuzzleId") != "0-1aB" || got.Tag("Themes") != "mate short" {
			t.Errorf("read %+v from\n%s", got, text)
		}
	}
}

func TestBadPuzzleIsNamedAndSkipped(t *testing.T) {
	for row, want := range map[string]string{
		strings.Replace(puzzleRow, "d1d8", "d1e8", 1):    "ply 2: illegal move",
		strings.Replace(puzzleRow, "r4ppp", "r4pp", 1):   "FEN",
		strings.Replace(puzzleRow, "mate", `"mate`, 1):   "quote",
		strings.Replace(puzzleRow, "mate ", "a,b,c,", 1): "12 cells, but the header has 10",
		"a," + puzzleFEN + ",a7b7\n":                     "cut short",
		"Total,,,600\n":                                  "lacks a FEN or moves",
		strings.Repeat("x", pgn.MaxLine) + "\n":          "the line is longer",
	} {
		records, faults := readAll(t, puzzleHeader+puzzleRow+row+puzzleRow)
		if len(records) != 2 || records[1].Line != 4 || len(faults) != 1 || faults[0].Line != 3 ||
			!strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.80q: %d records and faults %v, want %s", row, len(records), faults, want)
		}
	}
}

func TestAFailureEndsThePuzzles(t *testing.T) {
	broken := errors.New("broken")
	for _, rows := range []int{1, 100} {
		var last error
		text := strings.NewReader(puzzleHeader + strings.Repeat(puzzleRow, rows))
		for _, last = range Game().ReadRecords(io.MultiReader(text, iotest.ErrReader(broken))) {
			rows--
		}
		if !errors.Is(last, broken) || rows != -1 {
			t.Errorf("ended with %v, and %d rows to go", last, rows)
		}
	}
}

func TestLichessPuzzles(t *testing.T) {
	records, faults := readAll(t, referenceText(t, "puzzles/lichess-puzzles.csv"))
	mates := 0
	for _, record := range records {
		if slices.Contains(strings.Fields(record.Tag("Themes")), "mate") && record.Outcome.Ending == games.Checkmate {
			mates++
		}
	}
	if len(records) != 25987 || len(faults) != 0 || mates != 6988 {
		t.Errorf("%d puzzles, %d mates and faults %v, want 25987 and 6988", len(records), mates, faults)
	}
}
