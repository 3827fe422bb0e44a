package games_test

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

const (
	initial = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	ending  = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
)

func TestLinesAreReadInEverySpellingAndWrittenInOne(t *testing.T) {
	game := chess.Game()
	for want, spellings := range map[string][]string{
		"startpos": {"position startpos", "startpos moves", " startpos\r\n", initial, "fen " + initial},
		"startpos moves e2e4 e7e5": {
			"position\tstartpos  moves e2e4   e7e5", "position fen " + initial + " moves e2e4 e7e5",
		},
		ending:                 {"fen " + ending, "position sfen " + ending + " moves"},
		ending + " moves e2e4": {"position fen " + ending + " moves e2e4"},
	} {
		for _, line := range append(spellings, want) {
			record, err := game.ParseLine(line)
			if err != nil {
				t.Errorf("%q: %v", line, err)
			} else if got := game.FormatLine(record); got != want {
				t.Errorf("%q is written as %q, want %q", line, got, want)
			}
		}
	}
}

func TestABadLineIsRefusedWithTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"":                              "no position given",
		"position":                      "no position given",
		"position fen moves e2e4":       "no position given",
		"startpos e2e4":                 `expected "moves" after startpos, found "e2e4"`,
		"startpos moves e2e4 e2e4":      "ply 2: ",
		"startpos moves e2e4 moves":     "ply 2: ",
		"fen 8/8/8 w - - 0 1 moves e2e": "8/8/8",
	} {
		if _, err := chess.Game().ParseLine(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error with %q", line, err, cause)
		}
	}
}

func TestReadingARecordLeavesItsStartAlone(t *testing.T) {
	game := chess.Game()
	record, err := game.ParseLine(ending + " moves e2e4 e8e7")
	if err != nil {
		t.Fatal(err)
	}
	game.FormatLine(record)
	if got, want := record.Final().String(), "8/4k3/8/8/4P3/8/8/4K3 w - - 1 2"; got != want {
		t.Errorf("the final position is %s, want %s", got, want)
	}
	if got := record.Start.String(); got != ending {
		t.Errorf("the start became %s", got)
	}
}

func TestPerftCountsPathsAndRestoresThePosition(t *testing.T) {
	p := chess.Game().Start()
	for depth, want := range map[int]uint64{-1: 1, 0: 1, 1: 20, 2: 400, 3: 8902} {
		if got := games.Perft(p, depth); got != want || p.String() != initial {
			t.Errorf("Perft(%d) = %d and leaves %s, want %d and the start", depth, got, p, want)
		}
	}
}
