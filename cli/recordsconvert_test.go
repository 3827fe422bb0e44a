package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRecordsConverts(t *testing.T) {
	const ki2 = "先手：a\n▲７六歩 △３四歩\nまで2手で後手の勝ち\n"
	for _, c := range []struct{ input, to, want string }{
		{matedGame, "pgn", "1. f3 e5 2. g4 Qh4#"},
		{matedGame, "EPD", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - hmvc 1; fmvn 3;\n"},
		{ki2, "usi", "position startpos moves 7g7f 3c3d\n"},
		{ki2, "sfen", "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3\n"},
		{ki2, "csa", "N+a\nN-\nPI\n+\n+7776FU\n-3334FU\n%TORYO\n"},
		{ki2, "kif", "   2 ３四歩(33)\n   3 投了\n"},
	} {
		once := cliRun{stdin: strings.NewReader(c.input)}.run(t, "records", "-", "--to", c.to).
			wantSuccess(c.want).stdout
		twice := cliRun{stdin: strings.NewReader(once)}.run(t, "records", "-", "--to", c.to).stdout
		if twice != once {
			t.Errorf("%s changes on a second pass, from\n%s\nto\n%s", c.to, once, twice)
		}
	}
}

func TestRecordsRefusesAFormatThatDoesNotFit(t *testing.T) {
	path := tempFileWith(t, "a.pgn", matedGame)
	runCLI(t, "records", path, "--to", "kif").wantFailure(exitUsage,
		"chess records cannot be written as kif, only as pgn, epd")
	runCLI(t, "records", path, "--to", "sfenn").wantFailure(exitUsage, `did you mean "sfen"`)
	runCLI(t, "records", path, "--to", "pgn", "--json").wantFailure(exitUsage, "cannot both")
	runCLI(t, "records", path, "--out", path).wantFailure(exitUsage, "would overwrite")
}

func TestRecordsWritesAllOrNothing(t *testing.T) {
	path, out := tempFileWith(t, "a.pgn", matedGame+illegalGame+matedGame), filepath.Join(t.TempDir(), "b.epd")
	requireOneLine := func() {
		t.Helper()
		if text, err := os.ReadFile(out); err != nil || strings.Count(string(text), "\n") != 1 ||
			!strings.HasSuffix(string(text), "fmvn 3;\n") {
			t.Errorf("the file holds %q (%v)", text, err)
		}
	}
	runCLI(t, "records", path, "--unique", "--out", out).wantWarning("1 read, 1 skipped, 1 dropped as duplicates")
	requireOneLine()
	runCLI(t, "records", path, "--to", "pgn", "--strict", "--out", out).wantFailure(exitFailed, "line 7")
	requireOneLine()
}

func TestRecordsWritesNoTableUnderTheNameOfRecords(t *testing.T) {
	game := tempFileWith(t, "a.pgn", "1. e4 {[%clk 0:05:00]} e5 *")
	runCLI(t, "records", game, "--out", game+".fen").wantFailure(exitUsage, "--to: pgn, epd")
	runCLI(t, "records", game, "--out", game+".GZ").wantFailure(exitUsage, "not compressed")
	runCLI(t, "records", game, "--to", "pgn", "--out", game+".zst").wantFailure(exitUsage, "not compressed")
	runCLI(t, "records", game, "--to", "pgn").wantSuccess("1. e4 {[%clk 0:05:00]} 1... e5 *")
}
