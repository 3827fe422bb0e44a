package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/selfplay"
)

func cheapTuneArgs(args ...string) []string {
	return slices.Concat([]string{"tune"}, args,
		[]string{"--game", "chess", "--nodes", "150", "--max-plies", "50", "--pairs", "4"})
}

func TestTheTunedConfigReplaysTheClosingMatch(t *testing.T) {
	var result selfplay.TuneResult
	args := cheapTuneArgs("hand,hash=1,reverse.margin=10", "--params", "reverse.margin=200:300", "null.*",
		"--match-pairs", "3", "--out", t.TempDir())
	runCLI(t, append(args, "--json")...).decode(&result)
	if result.Params["reverse.margin"] < 200 || len(result.Params) < 3 || result.Match.Games != 6 {
		t.Fatalf("got %+v", result)
	}
	// The config gives the game too.
	var again selfplay.MatchResult
	runCLI(t, "match", "tuned", "untuned", "--config", result.ConfigFile, "--nodes", "150", "--max-plies", "50",
		"--pairs", "3", "--json").decode(&again)
	for i, player := range again.Players {
		if want := result.Match.Players[i]; player.Name != want.Name || player.Nodes != want.Nodes {
			t.Errorf("from the config %+v, in the closing match %+v", player, want)
		}
	}
	runCLI(t, args...).wantSuccess("reverse.margin", fmt.Sprint(result.Params["reverse.margin"]),
		"tuned against untuned", "--config "+result.ConfigFile)
	runCLI(t, append(args, "--seed", "9")...).wantFailure(exitUsage, "seed was")
}

func TestTuneFindsAFolderAndReadsLinesFromAPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, folder := range []string{"tune-1", "tune-2"} {
		run := cliRun{stdin: strings.NewReader("futility.margin, int, 77, 0, 300, 15, 0.002\n")}
		run.run(t, cheapTuneArgs("hand,hash=1", "--params", "-", "--match-pairs", "0")...).
			wantSuccess(" 77 ", filepath.Join("runs", folder, "tuned.yaml")).wantWarning("not from r_end")
	}
}

func TestTuneRefusesBadUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	for phrase, args := range map[string][]string{
		"at least 1":                     {"hand", "--pairs", "0"},
		"unknown schedule":               {"hand", "--schedule", "fast"},
		`did you mean "futility.margin"`: {"hand", "--params", "futility.margn"},
		"unknown preset":                 {"hnad"},
	} {
		runCLI(t, append([]string{"tune"}, args...)...).wantFailure(exitUsage, phrase)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cliRun{ctx: ctx}.run(t, cheapTuneArgs("hand")...).wantFailure(exitInterrupted)
}

func TestTuneSaysWhereItsPlayerWent(t *testing.T) {
	runCLI(t, "tune", "--params", "futility", "hand").wantFailure(exitUsage, "before --params")
}

func TestTunedValuesGoBackIntoTheFormThatTheyCameIn(t *testing.T) {
	const lines, object = "# margins\nrazor.margin\tINT\t%v\t100\t500\t20\t0.002\n",
		`{"Futility.Margin": {"value": %v, "min_value": 30, "max_value": 190, "step": 6}}`
	// The player's own values outrank the files', so each file must change.
	folder, first := t.TempDir(), tempFileWith(t, "spsa.tsv", fmt.Sprintf(lines, 499))
	args := cheapTuneArgs("hand,hash=1,razor.margin=200,futility.margin=60", "--match-pairs", "0", "--out", folder,
		"--params", first+","+tempFileWith(t, "config.json", fmt.Sprintf(object, 189)))
	var result selfplay.TuneResult
	runCLI(t, append(args, "--json")...).decode(&result)
	for i, want := range [][2]string{
		{"tuned.tsv", fmt.Sprintf(lines, result.Params["razor.margin"])},
		{"tuned.json", fmt.Sprintf(object, result.Params["futility.margin"])},
	} {
		if got, err := os.ReadFile(result.ParamFiles[i]); string(got) != want[1] ||
			result.ParamFiles[i] != filepath.Join(folder, want[0]) {
			t.Errorf("%s holds %q, %v; want %q", result.ParamFiles[i], got, err, want)
		}
	}
	runCLI(t, cheapTuneArgs("hand", "--out", folder, "--params", result.ParamFiles[0])...).
		wantFailure(exitUsage, "would be overwritten")
}
