package cli

import (
	"strings"
	"testing"
)

const (
	matedGame   = "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
	illegalGame = "[Result \"*\"]\n\n1. e4 e4 *\n\n"
)

func TestRecordsReportsWhatTheRulesSay(t *testing.T) {
	var got checkedRecord
	cliRun{stdin: strings.NewReader(matedGame)}.run(t, "records", "-", "--json").decode(&got)
	want := checkedRecord{
		File: "standard input", Line: 1, Plies: 4, Result: "0-1", Ending: "checkmate",
		Start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		Final: "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
	}
	if got != want {
		t.Errorf("got %+v", got)
	}
	runCLI(t, "records", tempFileWith(t, "a.pgn", "1. e4 1-0\n"), "--json").decode(&got)
	if got.Result != "1-0" || got.Ending != "none" {
		t.Errorf("a resigned game: %+v", got)
	}
}

func TestRecordsSkipsOrFails(t *testing.T) {
	path := tempFileWith(t, "a.pgn", matedGame+illegalGame+matedGame)
	result := runCLI(t, "records", path, "--json").wantWarning(path+": line 7: ", "2 read, 1 skipped")
	if strings.Count(result.stdout, "\n") != 2 {
		t.Errorf("got %s", result.stdout)
	}
	if quiet := runCLI(t, "records", path, "--quiet").wantWarning("line 7"); strings.Contains(quiet.stderr, "2 read") {
		t.Errorf("--quiet wrote %s", quiet.stderr)
	}
	runCLI(t, "records", path, "--strict").wantFailure(exitFailed, path+": line 7: ")
	runCLI(t, "records", path, "--game", "shogi").wantFailure(exitFailed, "looks like chess")
}

func TestOtherCommandsCapTheirWarnings(t *testing.T) {
	input := strings.NewReader(strings.Repeat(illegalGame, shownSkips+5) + matedGame)
	result := cliRun{stdin: input}.run(t, "bench", "--player", "hand", "--depth", "1", "--positions", "-").
		wantSuccess("chess, hand: 1 positions").wantWarning("skipped standard input: line 3: ", "skipped 5 more")
	if lines := strings.Count(result.stderr, "warning"); lines != shownSkips+1 {
		t.Errorf("%d warnings", lines)
	}
}
