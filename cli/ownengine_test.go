package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testenv"
)

// exampleEngine builds a target of examples/engine in the current folder.
func exampleEngine(t *testing.T, target string) {
	t.Helper()
	build := exec.Command(testenv.Program(t, "make"), target, "CC="+testenv.Program(t, "gcc"), "CFLAGS=-std=c99 -O1 -Wall -Wextra")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func ask(t *testing.T, engine, commands string) string {
	t.Helper()
	run := exec.Command(engine)
	run.Stdin = strings.NewReader(commands)
	output, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestTheExampleEngineGoesRoundTheLoop(t *testing.T) {
	dir := t.TempDir()
	for _, pattern := range []string{"*.c", "board.h", "pruning.h", "search.h", "Makefile"} {
		paths, _ := filepath.Glob(filepath.Join("..", "examples", "engine", pattern))
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil || os.WriteFile(filepath.Join(dir, filepath.Base(path)), source, 0o600) != nil {
				t.Fatalf("cannot copy %s: %v", path, err)
			}
		}
	}
	t.Chdir(dir)
	exampleEngine(t, "plain")
	for position, want := range map[string]string{
		"startpos": "197281",
		"fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": "4085603",
		"fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                            "43238",
		"fen r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1":     "422333",
	} {
		if got := ask(t, "./plain", "position "+position+"\ngo perft 4\n"); got != want+"\n" {
			t.Errorf("perft of %s is %q, want %s", position, got, want)
		}
	}

	runCLI(t, "match", "cmd=./plain,option.Samples=samples.csv", "cmd=./plain", "--nodes", "1000", "--pairs", "4", "--jobs", "1").wantSuccess()
	var trained trainedModel
	runCLI(t, "train", "pruning", "samples.csv", "--features", "+depth*gap", "--out", "model.sentei", "--json").decode(&trained)
	if trained.Games != 8 || trained.Metrics.AUC < 0.8 {
		t.Errorf("trained %+v", trained)
	}
	runCLI(t, "export", "model.sentei", "--out", "model.h").wantSuccess()
	exampleEngine(t, "learned")

	nodes := func(engine, option string) int {
		info := ask(t, engine, "setoption name "+option+"\nposition startpos moves e2e4 d7d5 e4d5\ngo depth 7\n")
		count, _ := strconv.Atoi(strings.TrimPrefix(regexp.MustCompile(`nodes \d+`).FindString(info), "nodes "))
		return count
	}
	if plain, off, on := nodes("./plain", "Prune value true"), nodes("./learned", "Prune value false"), nodes("./learned", "Offset value 256"); off != plain || on >= plain {
		t.Errorf("%d nodes without a model, %d with it off and %d with it on", plain, off, on)
	}
	var tuned struct{ Params map[string]float64 }
	runCLI(t, "tune", "cmd=./learned", "--params", "Offset", "--nodes", "300", "--pairs", "4", "--match-pairs", "0", "--jobs", "1", "--json").decode(&tuned)
	if _, ok := tuned.Params["Offset"]; !ok {
		t.Errorf("tuned %+v", tuned)
	}
}
