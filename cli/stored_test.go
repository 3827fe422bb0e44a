package cli

import (
	"archive/zip"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/bench/agreement"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/journaltest"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/eval"
	"github.com/sentei/sentei/pruning"
)

// enterStored goes to a copy of the files that the first release wrote, all under
// eval=formula. Every later release must open them, so the archive is never rewritten.
func enterStored(t *testing.T) {
	t.Helper()
	archive, err := zip.OpenReader("testdata/stored-1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", archive); err != nil {
		t.Fatal(err)
	}
}

func storedText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestStoredModelsKeepTheirWeightsAndPlay(t *testing.T) {
	enterStored(t)
	for path, want := range map[string]string{
		"run/model.sentei": "learned 6ecba955 -764",
		"run/order.sentei": "order 5eabc5ad 0",
		"paper.sentei":     "paper a9c652df 0",
		"external.sentei":  "external 01d0dc5b -59",
	} {
		model, err := pruning.ReadModel([]byte(storedText(t, path)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		weights := crc32.ChecksumIEEE(fmt.Append(nil, model.Weights))
		if got := fmt.Sprintf("%s %08x %d", model.Kind, weights, model.Thresholds[pruning.Prune].At(3)); got != want {
			t.Errorf("%s reads as %q, want %q", path, got, want)
		}
		if model.Kind == pruning.ExternalKind {
			continue
		}
		var played benchReport
		player := fmt.Sprintf("%s,eval=formula,model=%s", model.Kind.Preset(), path)
		runCLI(t, "bench", "--player", player, "--count", "1", "--nodes", "500", "--json").decode(&played)
		if played.Game != "chess" || played.Nodes < 500 {
			t.Errorf("%s plays %+v", path, played)
		}
	}
}

func TestStoredSamplesMeanWhatTheyDid(t *testing.T) {
	enterStored(t)
	var measured struct{ learn.Report }
	runCLI(t, "explain", "paper.sentei", "--samples", "paper.samples", "--json").decode(&measured)
	if measured.Samples != 343 || math.Abs(measured.Metrics.LogLoss-0.2506665) > 1e-6 {
		t.Errorf("%d samples, with a log-loss of %.7f", measured.Samples, measured.Metrics.LogLoss)
	}
}

func TestAStoredEvaluationScoresAsItDidAndItsGamesGoOn(t *testing.T) {
	enterStored(t)
	game := chess.Game()
	evaluation, err := evalnet.Load(game, []byte(storedText(t, "a.eval")))
	if err != nil {
		t.Fatal(err)
	}
	p, _ := game.Parse("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1")
	if score := evaluation.New().Evaluate(p); score != 74 {
		t.Errorf("the score is %d", score)
	}

	before := storedText(t, "a.eval.games/journal")
	var fit eval.Result
	runCLI(t, "train", "eval", "--game", "chess", "--positions", "900", "--nodes", "1", "--tables-only",
		"--player", "hand,eval=formula", "--out", "a.eval", "--json").decode(&fit)
	if after := storedText(t, "a.eval.games/journal"); !strings.HasPrefix(after, before) ||
		fit.Games <= strings.Count(before, "\n")-1 {
		t.Errorf("trained on %d games, from a journal that grew from %d to %d bytes", fit.Games, len(before),
			len(after))
	}
}

func TestAStoredRunGivesItsResultAgain(t *testing.T) {
	enterStored(t)
	command := []string{"run", "--game", "chess", "--budget", "1s", "--eval", "formula", "--out", "run", "--json"}
	runCLI(t, command...).wantFailure(exitUsage, "engine build")

	program, _ := os.Executable()
	build, err := journal.HashFile(program)
	if err != nil {
		t.Fatal(err)
	}
	for dir, settings := range map[string][]string{
		"run": {""}, "run/none-time": {"player 1 ", "player 2 "}, "run/hand-time": {"player 1 ", "player 2 "},
	} {
		var now journal.Header
		for _, whose := range settings {
			now.Add(whose+"engine build", build)
		}
		journaltest.Adopt(t, dir, dir, now, "engine build")
	}
	var result sentei.Result
	runCLI(t, command...).decode(&result)
	if got := fmt.Sprint(result.Samples, result.Matches[0].Pentanomial,
		result.Matches[1].Pentanomial); got != "10517 [0 0 1 1 0] [0 0 1 1 0]" {
		t.Errorf("the run gives %s", got)
	}
}

// The stored verdicts are those of an earlier search, so only the positions still serve.
func TestAStoredReferenceKeepsItsPositions(t *testing.T) {
	enterStored(t)
	stored := storedText(t, "reference/journal")
	var result agreement.Result
	runCLI(t, "bench", "agreement", "hand,eval=formula,depth=1", "--game", "chess", "--count", "4",
		"--reference", "hand,eval=formula,nodes=300", "--cache", "reference", "--json").decode(&result)
	added, kept := strings.CutPrefix(storedText(t, "reference/journal"), stored)
	if !kept || result.Positions != 4 || result.Searched < 4 || strings.Count(added, `"line"`) != result.Searched {
		t.Errorf("%+v, and the journal gained\n%s", result, added)
	}
}
