package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/learn/eval"
)

func TestTrainEvalWarnsOfEachStageThatDoesHarm(t *testing.T) {
	for want, metrics := range map[string]eval.Metrics{
		"the fitted tables do worse": {Formula: 2, Tables: 3, Loss: 1},
		"the network does harm":      {Formula: 3, Tables: 1, Loss: 2},
		"the result does worse":      {Formula: 4, Tables: 3, Loss: 2, From: 1},
	} {
		if got := eval.Result.Warnings(eval.Result{Metrics: metrics}); len(got) != 1 ||
			!strings.HasPrefix(got[0], want) {
			t.Errorf("%+v warns %q", metrics, got)
		}
	}
}

func TestTrainEvalLeavesItsInputsAlone(t *testing.T) {
	const text = scholarsMate + "\n" + foolsMate
	path := tempFileWith(t, "games.pgn", text)
	runCLI(t, "train", "eval", path, "--nodes", "1", "--tables-only", "--out", path).wantFailure(exitUsage,
		"would overwrite")
	if got, err := os.ReadFile(path); err != nil || string(got) != text {
		t.Errorf("the games have become %.40q, error %v", got, err)
	}
}

func TestTrainEvalReadsAFolderOnce(t *testing.T) {
	out := filepath.Join(t.TempDir(), "a.eval")
	args := []string{
		"train", "eval", "--game", "chess", "--positions", "500", "--nodes", "1", "--tables-only", "--jobs", "1",
		"--out", out, "--json",
	}
	var first, again eval.Result
	runCLI(t, args...).decode(&first)
	runCLI(t, append(args, out+".games"+string(filepath.Separator))...).decode(&again)
	if again != first {
		t.Errorf("trained %+v, and with the folder also as an input %+v", first, again)
	}
}

func TestMotifsGetTheUnitsThatTheyNeed(t *testing.T) {
	dir := t.TempDir()
	small, out := filepath.Join(dir, "small.eval"), filepath.Join(dir, "a.eval")
	seed, _ := evalnet.Seed(shogi.Game())
	shape := evalnet.Shape{Units: 32, KingBuckets: 1, OutputBuckets: 1, Held: 6}
	network := evalnet.NewNetwork(shape, len(seed.Layout(shape).Worth), 0)
	data, _ := (&evalnet.Weights{Game: "shogi", Tables: seed.Tables(), Network: network}).MarshalBinary()
	if err := os.WriteFile(small, data, 0o600); err != nil {
		t.Fatal(err)
	}
	runCLI(t, "train", "eval", "--motifs", "--positions", "600", "--nodes", "1", "--out", out).wantSuccess()
	runCLI(t, "train", "eval", out+".games", "--motifs", "--from", small, "--out", out).wantSuccess()
	data, _ = os.ReadFile(out)
	if w, err := evalnet.Read(data); err != nil || w.Network.Units != 128 || !w.Network.Motifs {
		t.Errorf("it lacks 128 units with motifs, error %v", err)
	}
}

func TestTrainEvalRefusesWhatItCannotMake(t *testing.T) {
	out := filepath.Join(t.TempDir(), "a.eval")
	for flags, cause := range map[string]string{
		"--units 48": "multiple of 32", "--units 0": "multiple of 32", "--king-buckets 17": "from 1 to 16",
		"--output-buckets 0": "from 1 to 16", "--held 19": "from 1 to 18", "--alone --tables-only": "fits no network",
		"--motifs --tables-only": "none can have --motifs", "--motifs --units 96": "needs at least 128",
	} {
		args := append([]string{"train", "eval", "--out", out}, strings.Fields(flags)...)
		runCLI(t, args...).wantFailure(exitUsage, cause)
	}
}

const shippedChessNetwork = "../games/chess/models/network.eval"

func TestTrainEvalStartsFromANetwork(t *testing.T) {
	out := filepath.Join(t.TempDir(), "a.eval")
	var r eval.Result
	runCLI(t, "train", "eval", "--from", shippedChessNetwork, "--positions", "4000", "--nodes", "1", "--horizon", "1",
		"--epochs", "1", "--rate", "1e-6", "--output-buckets", "16", "--out", out, "--json").decode(&r)
	if m := r.Metrics; m.From == 0 || m.Loss != m.From {
		t.Errorf("with so low a rate it came to %+v", m)
	}
	data, _ := os.ReadFile(out)
	if w, err := evalnet.Read(data); err != nil || w.Game != "chess" || w.Network.OutputBuckets != 16 ||
		!w.Network.Alone {
		t.Errorf("wrote %+v, error %v", w, err)
	}
}

func TestTrainEvalLowersItsDefaultRateFromANetwork(t *testing.T) {
	train := func(flags ...string) string {
		out := filepath.Join(t.TempDir(), "a.eval")
		return runCLI(t, append([]string{"train", "eval", "--from", shippedChessNetwork, "--positions", "2000",
			"--nodes", "1", "--epochs", "2", "--out", out, "--json"}, flags...)...).wantSuccess().stdout
	}
	usual := train()
	if usual != train("--rate", "0.0005") {
		t.Error("the default rate is not 0.0005")
	}
	if t.Setenv("SENTEI_TRAIN_EVAL_RATE", "0.002"); usual == train() {
		t.Error("a setting of the other default had no effect")
	}
}

func TestTrainEvalRefusesABadStartBeforeItLabels(t *testing.T) {
	dir := t.TempDir()
	out, tables := filepath.Join(dir, "a.eval"), filepath.Join(dir, "tables.eval")
	runCLI(t, "train", "eval", "--positions", "500", "--nodes", "1", "--tables-only", "--out", tables).wantSuccess()
	for cause, flags := range map[string][]string{
		"--units cannot be fewer": {"--units", "128"}, "a multiple of that": {"--output-buckets", "5"},
		"cannot be taken away": {"--motifs=false"},
		"cannot change":        {"--alone=false"}, "none can start": {"--tables-only"},
		"for chess":      {"--game", "shogi"},
		"has no network": {"--from", tables}, "is for chess, not shogi": {tables + ".games"},
		"would overwrite": {"--from", tables, "--out", tables},
	} {
		args := []string{"train", "eval", "--from", shippedChessNetwork, "--positions", "500", "--out", out}
		runCLI(t, append(args, flags...)...).wantFailure(exitUsage, cause)
	}
	runCLI(t, "train", "eval", "--from", "traineval.go", "--out", out).wantFailure(exitFailed, "--from traineval.go")
	if _, err := os.Stat(out + ".games"); err == nil {
		t.Error("it labelled first")
	}
}

func TestTrainEvalTakesItsGamesFromAWorker(t *testing.T) {
	dir := t.TempDir()
	train := func(ctx context.Context, name string, flags ...string) cliResult {
		return cliRun{ctx: ctx}.run(t, slices.Concat(
			strings.Fields("train eval --game shogi --positions 600 --nodes 1 --units 32 --king-buckets 2 --epochs 1"),
			[]string{"--out", filepath.Join(dir, name)}, flags)...)
	}
	var coordinator cliResult
	var running sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	running.Go(func() {
		defer stop()
		coordinator = train(ctx, "far", "--listen", "127.0.0.1:0", "--jobs", "0")
	})
	url := filepath.Join(dir, "far.games", "join-url")
	for _, err := os.Stat(url); err != nil && ctx.Err() == nil; _, err = os.Stat(url) {
		time.Sleep(10 * time.Millisecond)
	}
	cliRun{ctx: ctx}.run(t, "worker", "--join", url, "--jobs", "2", "--name", "helper")
	running.Wait()
	coordinator.wantSuccess("Wrote the evaluation").wantWarning("worker helper joined")
	train(t.Context(), "near", "--jobs", "1").wantSuccess()
	for _, suffix := range []string{"", ".games/journal"} {
		far, _ := os.ReadFile(filepath.Join(dir, "far"+suffix))
		if near, err := os.ReadFile(filepath.Join(dir, "near"+suffix)); err != nil || !bytes.Equal(far, near) {
			t.Errorf("far%s differs from near%[1]s, error %v", suffix, err)
		}
	}
	runCLI(t, "train", "eval", filepath.Join(dir, "near.games"), "--listen", "127.0.0.1:0", "--out",
		filepath.Join(dir, "idle")).wantFailure(exitUsage, "none to label")
}
