package records

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
)

func TestAFileThatUnpacksTooFarIsRefused(t *testing.T) {
	member := zstded("%" + strings.Repeat("x", 1<<20) + "\n")
	for name, content := range map[string]string{
		"one layer":  zstded(foolsMate) + strings.Repeat(member, 2000),
		"two layers": gzipped(zstded(foolsMate) + strings.Repeat(member, 2000)),
	} {
		read, _, err := readAll(t.Context(), chess.Game(), Options{}, put(t, t.TempDir(), "a.pgn", content))
		if len(read) != 1 || err == nil || !strings.Contains(err.Error(), "a.pgn: it unpacks to over 200 times") {
			t.Errorf("%s: %d games, %v", name, len(read), err)
		}
	}
}

func TestAZstdFrameMayNotAskForAnyMemory(t *testing.T) {
	const gibibyteWindow = "\x28\xb5\x2f\xfd\x00\xa0\x09\x00\x00x"
	_, _, err := readAll(t.Context(), chess.Game(), Options{}, put(t, t.TempDir(), "a.pgn", gibibyteWindow))
	if err == nil || !strings.Contains(err.Error(), "window of over 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestDuplicatesHaveTheSameStartAndMoves(t *testing.T) {
	var seen Seen
	for _, c := range []struct {
		line  string
		isNew bool
	}{
		{"startpos", true},
		{"startpos moves g1f3 g8f6 b1c3", true},
		{"startpos moves g1f3 g8f6", true},
		{"startpos moves b1c3 g8f6 g1f3", true},
		{"startpos moves g1f3 g8f6", false},
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3", false},
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1 moves g1f3 g8f6", true},
	} {
		record, err := chess.Game().ParseLine(c.line)
		if err != nil || seen.Add(record) != c.isNew {
			t.Errorf("%s: want new %t (%v)", c.line, c.isNew, err)
		}
	}
}
