package cli

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/ui/explain"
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

func TestEveryReaderOfRecordsCanBeStrict(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.pgn", []byte("[White \"a\"]\n\n1. e4 e4 *\n\n[White \"a\"]\n\n1. e4 e5 2. Nf3 1-0\n"),
		0o600); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{
		"analyze a.pgn --nodes 50", "stats a.pgn", "bench --positions a.pgn", "bench speed hand --positions a.pgn",
		"bench agreement hand --positions a.pgn", "bench suite a.pgn hand --nodes 50",
		"collect --records a.pgn --out a.samples",
		"run --records a.pgn", "train eval a.pgn --out a.eval", "train blunder a.pgn --out a.weights",
		"train compare a.pgn --out a.weights", "train sequence a.pgn --out a.weights",
	} {
		t.Run(command, func(t *testing.T) {
			runCLI(t, append(strings.Fields(command), "--strict")...).wantFailure(exitFailed, "a.pgn: line 3")
		})
	}
}

func TestTheShippedModelIsExportedAndExplainedByName(t *testing.T) {
	var exported struct{ Game, Preset string }
	runCLI(t, "export", "learned", "--game", "chess", "--format", "json").decode(&exported)
	if exported.Game != "chess" || exported.Preset != "learned" {
		t.Errorf("exported %+v", exported)
	}
	var explained struct{ Learned []explain.Decision }
	runCLI(t, "explain", "learned", "--json").decode(&explained)
	for _, d := range explained.Learned {
		if d.Off != (d.Name == "prune") {
			t.Errorf("%s: off is %v", d.Name, d.Off)
		}
	}
}

func TestRecordsOfArchivesAndBooks(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	member, _ := w.Create("books/two.epd")
	_, _ = io.WriteString(member, "7k/8/8/8/8/8/P7/K7 w - -\n7k/8/8/8/8/8/1P6/K7 b - -\n")
	_ = w.Close()
	cliRun{stdin: &archive}.run(t, "records", "-").wantSuccess("standard input/books/two.epd", "1P6/K7 b")

	const book = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n5g5f none 0 1 4\n" +
		"sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/4P4/PPPP1PPPP/1B5R1/LNSGKGSNL w - 2\n8c8d none 0 1 4\n"
	for plies, want := range map[string]string{"1": "moves 5g5f\n", "9": "moves 5g5f 8c8d\n"} {
		run := cliRun{stdin: strings.NewReader(book)}
		run.run(t, "records", "-", "--to", "usi", "--book-plies", plies).wantSuccess(want)
	}
}
