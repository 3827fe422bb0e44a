package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

// exampleEngine builds a target of examples/engine in the current folder.
func exampleEngine(t *testing.T, target string) {
	t.Helper()
	build := exec.Command(testenv.Program(t, "make"), target, "CC="+testenv.Program(t, "gcc"),
		"CFLAGS=-std=c99 -O1 -Wall -Wextra")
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

// exampleOpenings are fixed, so that the samples owe nothing to the built-in search.
const exampleOpenings = `startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6
startpos moves d2d4 d7d5 c2c4 e7e6 b1c3 g8f6
startpos moves e2e4 c7c5 g1f3 d7d6 d2d4 c5d4
startpos moves d2d4 g8f6 c2c4 g7g6 b1c3 f8g7
startpos moves e2e4 e7e6 d2d4 d7d5 b1c3 f8b4
startpos moves c2c4 e7e5 b1c3 g8f6 g2g3 d7d5
`

// exampleNodes returns the nodes of searches in two openings, two middlegames and two endings.
func exampleNodes(t *testing.T, engine, option string) (total int) {
	t.Helper()
	for _, position := range []string{
		"startpos moves e2e4 d7d5 e4d5",
		"startpos moves e2e4 c7c6 d2d4 d7d5 e4e5 c8f5",
		"fen r2q1rk1/pp2bppp/2n1pn2/2pp3b/3P4/2P1PN1P/PP1NBPP1/R1BQ1RK1 w - - 1 10",
		"fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
		"fen 2r2rk1/1p3ppp/p3pn2/8/8/1P2PN2/P4PPP/2RR2K1 w - - 0 20",
		"fen 8/5pk1/3b2p1/7p/3N3P/6P1/5PK1/8 w - - 0 40",
	} {
		info := ask(t, engine, "setoption name "+option+"\nposition "+position+"\ngo depth 6\n")
		count, err := strconv.Atoi(strings.TrimPrefix(regexp.MustCompile(`nodes \d+`).FindString(info), "nodes "))
		if err != nil {
			t.Fatalf("no count of nodes in %q", info)
		}
		total += count
	}
	return total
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

	book := tempFileWith(t, "book.txt", exampleOpenings)
	runCLI(t, "match", "cmd=./plain,option.Samples=samples.csv", "cmd=./plain", "--openings", book, "--nodes", "1000",
		"--pairs", "6", "--jobs", "1").wantSuccess()
	var trained trainedModel
	runCLI(t, "train", "pruning", "samples.csv", "--features", "+depth*gap", "--out", "model.sentei", "--json").
		decode(&trained)
	if trained.Games != 12 || trained.Metrics.AUC < 0.8 {
		t.Errorf("trained %+v", trained)
	}
	runCLI(t, "export", "model.sentei", "--out", "model.h").wantSuccess()
	exampleEngine(t, "learned")

	plain := exampleNodes(t, "./plain", "Prune value true")
	if off, on := exampleNodes(t, "./learned", "Prune value false"),
		exampleNodes(t, "./learned", "Offset value 256"); off != plain || 2*on > plain {
		t.Errorf("%d nodes without a model, %d with it off and %d with it on", plain, off, on)
	}
	var tuned struct{ Params map[string]float64 }
	runCLI(t, "tune", "cmd=./learned", "--params", "Offset", "--openings", book, "--nodes", "300", "--pairs", "4",
		"--match-pairs", "0", "--jobs", "1", "--json").decode(&tuned)
	if _, ok := tuned.Params["Offset"]; !ok {
		t.Errorf("tuned %+v", tuned)
	}
}
