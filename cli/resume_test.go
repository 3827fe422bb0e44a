package cli

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestResumeNeedsOnlyTheFolder(t *testing.T) {
	home, elsewhere := t.TempDir(), t.TempDir()
	t.Chdir(home)
	writeFiles(t, map[string]string{
		"mine.yaml": "seed: 9\nplayers:\n  base: hand,hash=1\n  mine: base,futility.margin=10\n",
		"book.epd":  "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n4k3/pp6/8/8/8/8/PPP5/4K3 w - -\n",
	})
	t.Setenv("SENTEI_MATCH_DRAW_MOVES", "3")
	args := quickMatch("mine", "none", "--config", "mine.yaml", "--openings", "book.epd", "--each", "hash=2", "--json")
	var whole, resumed selfplay.MatchResult
	runCLI(t, append(args, "--pairs", "2")...).decode(&whole)
	runCLI(t, append(args, "--out", "-run")...).wantSuccess()
	// A command that the folder refuses must not replace the stored one.
	runCLI(t, quickMatch("hand", "none", "--out", "-run")...).wantFailure(exitUsage, "different run")

	t.Setenv("SENTEI_MATCH_DRAW_MOVES", "")
	writeFiles(t, map[string]string{"mine.yaml": "{", filepath.Join(elsewhere, localConfig): "seed: ["})
	t.Chdir(elsewhere)
	if err := os.Rename(filepath.Join(home, "-run"), "moved"); err != nil {
		t.Fatal(err)
	}
	runCLI(t, "resume", "--pairs", "2", "moved", "--json", "--log", "engines.log").decode(&resumed)
	if resumed.Games != 4 || resumed.Players[0].Nodes != whole.Players[0].Nodes || !hasFile(elsewhere, "engines.log") {
		t.Errorf("resumed as %+v, want %+v, and a log here", resumed.Pairing, whole.Pairing)
	}
	runCLI(t, "resume", "moved").wantSuccess("mine against none", "4:")
	for words, phrase := range map[string]string{
		"": "needs a run's folder", ".": "holds no run", "moved hand": "unexpected argument", "moved --out x": "--out",
		"moved --pears 3": `"--pairs"`, "moved --seed 2": "seed was",
	} {
		runCLI(t, strings.Fields("resume "+words)...).wantFailure(exitUsage, phrase)
	}
	writeFiles(t, map[string]string{filepath.Join("moved", commandFile): `{"version":2}`})
	runCLI(t, "resume", "moved").wantFailure(exitUsage, "format version 2")
}

func TestResumeServesEveryKindOfRun(t *testing.T) {
	suite := tempFileWith(t, "suite.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n")
	for _, c := range []struct {
		line, folder, more, phrase string
		interrupt                  bool
	}{
		{"tune hand --params futility --pairs 2 --match-pairs 0 --nodes 50 --max-plies 20", "runs/tune-1", "--pairs 3",
			"tuned", false},
		{"bench suite " + suite + " hand --nodes 100 --out solved", "solved", "", "hand", false},
		{"collect --positions 1000000 --nodes 50 --jobs 1 --out samples", "samples.partial", "", "", true},
		{"run --budget 1h --jobs 1", "runs/*", "", "", true},
	} {
		t.Chdir(t.TempDir())
		here, _ := os.Getwd()
		// A long run is interrupted once a journal under it has a record.
		run := func(args string) cliResult {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			before := journalBytes(here)
			go func() {
				for ; c.interrupt && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
					if journalBytes(here) > before {
						cancel()
					}
				}
			}()
			return cliRun{ctx: ctx}.run(t, strings.Fields(args)...)
		}
		run(c.line + " --game chess")
		folders, _ := filepath.Glob(filepath.Join(here, c.folder))
		if t.Chdir(t.TempDir()); len(folders) != 1 {
			t.Fatalf("%s left %q", c.line, folders)
		}
		if result := run("resume " + strings.TrimSuffix(folders[0], ".partial") + " " + c.more); c.interrupt {
			result.wantFailure(exitInterrupted)
		} else {
			result.wantSuccess(c.phrase)
		}
		if stray, _ := os.ReadDir("."); len(stray) > 0 {
			t.Errorf("resuming %s made %v in the working folder", c.line, stray)
		}
	}
}

// journalBytes sums the records of the collections under a folder.
func journalBytes(dir string) (n int) {
	for _, pattern := range []string{"*.partial/journal", "runs/*/*.partial/journal"} {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			_, records, _ := strings.Cut(string(text), "\n")
			n += len(records)
		}
	}
	return n
}

func TestResumeExplainsAFolderWithoutItsCommand(t *testing.T) {
	runCLI(t, "resume", filepath.Join("..", "selfplay", "testdata", "sprt")).
		wantFailure(exitUsage, "no stored command", "Repeat its command", "sprt: 0,10", "player 2: old")
}

func TestTheStoredCommandOfVersion1IsRead(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("testdata", commandFile))
	if err != nil {
		t.Fatal(err)
	}
	want := storedCommand{
		Version: 1, Dir: "/home/me/engine", Command: []string{"match"}, Args: []string{"mine", "git=main"},
		Flags: map[string][]string{"sprt": {"0,5"}}, FolderFlag: "out",
		Players: map[string][]player.KeyValue{"mine": {{Key: "git", Value: "my-change"}}},
	}
	if got, err := parseStoredCommand(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzStoredCommand(f *testing.F) {
	f.Add(`{"version":1,"command":["match"],"flags":{},"folder_flag":"out"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parseStoredCommand([]byte(text)); err == nil && (c.Flags == nil || len(c.Command) == 0) {
			t.Errorf("accepted %+v", c)
		}
	})
}

func TestATestGoesOnUnderOtherBounds(t *testing.T) {
	dir := t.TempDir()
	args := []string{"match", "hand,depth=2,hash=1", fakeengine.Player(), "--max-plies", "100",
		"--game", "chess", "--nodes", "10", "--jobs", "3", "--sprt", "0,200", "--out", dir}
	var first, second, read selfplay.MatchResult
	runCLI(t, append(args, "--require", "h1", "--json")...).decode(&first)
	runCLI(t, "resume", dir, "--sprt", "0,100", "--json").wantWarning("bounds change").decode(&second)
	want := []selfplay.EarlierSPRT{{SPRT: *first.SPRT, Games: first.Games, Verdict: "H1"}}
	if second.Games <= first.Games || second.Verdict != "H1" || !slices.Equal(second.EarlierSPRTs, want) {
		t.Errorf("%+v went on as %+v", first.Pairing, second.Pairing)
	}
	// The first bounds would have ended the test sooner, but no game is dropped.
	runCLI(t, args...).wantSuccess("The bounds were changed from [0, 200] normalized", "and from [0, 100]", "Note  |")
	runCLI(t, "stats", dir, "--json").decode(&read)
	games, _ := os.ReadFile(filepath.Join(dir, "games.pgn"))
	page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	if read.Games != second.Games || len(read.EarlierSPRTs) != 2 ||
		strings.Count(string(games), "[Round ") != read.Games ||
		!strings.Contains(string(page), "The bounds were changed") {
		t.Errorf("the folder holds %+v, or its games or report disagree", read.Pairing)
	}
	unmet := runCLI(t, "resume", dir, "--require", "H0", "--json").wantFailure(exitUnmet, "ends with H1")
	if !json.Valid([]byte(unmet.stdout)) {
		t.Errorf("the result is %q", unmet.stdout)
	}
}
