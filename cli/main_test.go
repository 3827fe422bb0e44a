package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
)

func TestWrongUsageExitsWith2AndAHint(t *testing.T) {
	for line, want := range map[string]string{
		"bnch --depth 3":                `unknown command "bnch"; did you mean "bench"?`,
		"bench sped hand":               `did you mean "speed"?`,
		"help recrods":                  `did you mean "records"?`,
		"train":                         "train needs one of: blunder, compare, eval, ordering, pruning, sequence",
		"bench --nodse 3":               `unknown flag --nodse; did you mean "--nodes"?`,
		"bench -nodes 3":                `did you mean "--nodes"?`,
		"bench --nodes":                 "needs an argument",
		"bench --nodes 0":               `--nodes "0": want a whole number above zero`,
		"bench --clock cup":             "want wall or cpu",
		"bench --seed x":                `--seed "x": want a whole number`,
		"bench --jobs -1":               "--jobs is -1",
		"bench --game ches":             `did you mean "chess"?`,
		"bench --player hnad":           `did you mean "hand"?`,
		"bench --player hand,thraeds=2": `did you mean "threads"?`,
		"bench perft 5":                 `unexpected argument "5"`,
		"bench perft --depth -1":        "--depth is -1",
		"records":                       "the form is: sentei records FILE...",
	} {
		if result := runCLI(t, strings.Fields(line)...).wantFailure(exitUsage, want); result.stdout != "" {
			t.Errorf("%s printed %q", line, result.stdout)
		}
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	runCLI(t, "--version").wantSuccess("sentei ", "go1.")
	runCLI(t, "--help").wantSuccess("bench", "--game")
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		path := strings.Fields(cmd.CommandPath())[1:]
		byFlag := runCLI(t, append(path, "--help")...).wantSuccess(cmd.CommandPath()).stdout
		if byCommand := runCLI(t, append([]string{"help"}, path...)...).wantSuccess().stdout; byCommand != byFlag {
			t.Errorf("help %v differs from --help", path)
		}
	})
}

func TestWithoutACommand(t *testing.T) {
	cliRun{stdin: strings.NewReader("usi\nquit\n")}.run(t).wantSuccess("usiok")
	cliRun{stdin: strings.NewReader("uci\nquit\n")}.run(t, "--game", "chess").wantSuccess("uciok")
	device, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	cliRun{stdin: device}.run(t).wantSuccess("Available Commands")
}

func TestAPanicShowsNoStackTrace(t *testing.T) {
	t.Setenv("GOTRACEBACK", "")
	broken := *testGames()[0]
	broken.Start = func() games.Position { panic("out of cheese\ngoroutine 1") }
	result := cliRun{games: []*games.Game{&broken}}.run(t, "bench", "perft").
		wantFailure(exitFailed, "internal error: out of cheese")
	if strings.Contains(result.stderr, "goroutine") {
		t.Error(result.stderr)
	}
}

// cancelOnRead is a pipe that stays silent until the test ends.
type cancelOnRead struct {
	cancel func()
	end    <-chan struct{}
}

func (c cancelOnRead) Read([]byte) (int, error) {
	c.cancel()
	<-c.end
	return 0, io.EOF
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	for _, line := range []string{"records -", "bench --positions -"} {
		ctx, cancel := context.WithCancel(t.Context())
		cliRun{ctx: ctx, stdin: cancelOnRead{cancel, t.Context().Done()}}.
			run(t, strings.Fields(line)...).wantFailure(exitInterrupted, "interrupted")
	}
}

func TestOutTakesTheResultAndLosesNothing(t *testing.T) {
	const game = "startpos moves 7g7f\n"
	input := tempFileWith(t, "a.txt", game)
	wantContent := func(want string) {
		t.Helper()
		if data, _ := os.ReadFile(input); !strings.HasPrefix(string(data), want) {
			t.Errorf("the file holds %q", data)
		}
	}
	runCLI(t, "records", input, "--out", input).wantFailure(exitUsage, "would overwrite")
	runCLI(t, "records", filepath.Dir(input), "--out", input).wantFailure(exitUsage, "would overwrite")
	runCLI(t, "bench", "--positions", input, "--out", input).wantFailure(exitUsage, "would overwrite")
	runCLI(t, "records", input+"x", "--out", input).wantFailure(exitFailed)
	wantContent(game)
	if result := runCLI(t, "bench", "perft", "--depth", "1", "--out", input).wantSuccess(); result.stdout != "" {
		t.Errorf("printed %q", result.stdout)
	}
	wantContent("30 nodes")
}

func TestAListFlagTakesTheWordsUpToTheNextFlag(t *testing.T) {
	root, cmd := &cobra.Command{Use: "root"}, &cobra.Command{Use: "go"}
	root.AddCommand(cmd)
	addListFlag(cmd, new([]string), "list", "")
	cmd.Flags().String("name", "", "")
	for line, want := range map[string]string{
		"go x --list a b - --name c d": "go x --list a --list b --list - --name c d",
		"go --list=a b":                "go --list=a b",
		"go --name --list a b":         "go --name --list a b",
		"go --list a -- b c":           "go --list a -- b c",
		"go --list":                    "go --list",
	} {
		if got := spreadLists(root, strings.Fields(line)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s became %q", line, got)
		}
	}
}

func TestAProgramOfAnotherNameUsesIt(t *testing.T) {
	othello := cliRun{name: programName(filepath.Join("bin", "othello.exe"))}
	othello.run(t, "--version").wantSuccess("othello ")
	othello.run(t, "records").wantFailure(exitUsage, "othello: ", "the form is: othello records",
		`"othello records --help"`)
	command := regexp.MustCompile(`[ "]sentei\s`)
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		path := strings.Fields(cmd.CommandPath())[1:]
		if help := othello.run(t, append(path, "--help")...).wantSuccess("othello ").stdout; command.MatchString(help) {
			t.Errorf("the help for %v names sentei:\n%s", path, help)
		}
	})
}

func TestAnUnknownShellIsWrongUsage(t *testing.T) {
	runCLI(t, "completion", "bsah").wantFailure(exitUsage, `did you mean "bash"`)
	runCLI(t, "completion").wantFailure(exitUsage, "bash, fish, powershell, zsh")
}
