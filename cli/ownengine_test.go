package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/internal/testkit/example"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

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

const kiwipete = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

// exampleNodes returns the nodes of a search with a model.
func exampleNodes(t *testing.T, engine, model string) string {
	t.Helper()
	commands := "setoption name SenteiModel value " + model + "\nposition startpos moves e2e4 c7c6 d2d4\ngo depth 6\n"
	return regexp.MustCompile(`nodes \d+`).FindString(ask(t, engine, commands))
}

// goRound checks an example, and runs the whole loop with it.
func goRound(t *testing.T, ctx context.Context, engine, dir string, flags ...string) (result sentei.Result) {
	t.Helper()
	for position, want := range map[string]string{
		"startpos\ngo perft 4": "197281", kiwipete + "\ngo perft 3": "97862",
		"fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1\ngo perft 4":                        "43238",
		"fen r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1\ngo perft 4": "422333",
	} {
		if got := ask(t, engine, "position "+position+"\n"); got != want+"\n" {
			t.Errorf("perft of %s is %q, want %s", position, got, want)
		}
	}
	var check sentei.KitCheck
	if runCLI(t, "kit", "check", "cmd="+engine, "--json").decode(&check); !check.OK || check.Compared < 5000 {
		t.Errorf("the check gave %+v", check)
	}
	args := append([]string{"run", "--player", "cmd=" + engine, "--budget", "1s", "--json",
		"--nodes", "1000", "--max-plies", "40", "--out", dir}, flags...)
	cliRun{ctx: ctx}.run(t, args...).decode(&result)
	if flags == nil { // The report, which is read below, must outlast a refusal.
		runCLI(t, append(args, "--time-margin", "1s")...).wantFailure(exitUsage, "time-margin")
	}
	if e := result.Engine; e.Ordering.First < max(2/e.Ordering.Moves, 1.2*e.Ordering.Chance) ||
		len(result.Decisions) != 3 || result.Matches[0].Games < 2 ||
		result.Matches[0].Players[0].Name != "engine+model" || !strings.HasPrefix(e.Answer, "No answer") || e.Gain {
		t.Errorf("the run gave %+v, and %+v", e, result)
	}
	if page, err := os.ReadFile(filepath.Join(dir, "report.html")); !strings.Contains(string(page), "engine+model") &&
		!strings.Contains(string(page), "engine&#43;model") {
		t.Errorf("the report does not name the engine: %v", err)
	}
	if plain := exampleNodes(t, engine, "none"); exampleNodes(t, engine, result.Engine.Kit) == plain {
		t.Errorf("%s with the model and without it", plain)
	}
	return result
}

func TestTheRustExampleGoesRoundTheLoop(t *testing.T) {
	engine, refused := example.Build(t, "rust"), filepath.Join(t.TempDir(), "run")
	runCLI(t, "run", "--player", "cmd="+engine, "--budget", "1s", "--pairs", "9000000", "--nodes", "1000",
		"--max-plies", "20", "--out", refused).wantFailure(exitUsage, "9000000 pairs", "needs a budget of")
	if _, err := os.Stat(refused); err == nil {
		t.Error("a run that was refused left its folder")
	}
	checkTunedExport(t, engine, goRound(t, t.Context(), engine, t.TempDir(), "--jobs", "1", "--tune-at", "nodes=800"))
}

// checkTunedExport sees that an exported model plays as the run's does with the tuned options set.
func checkTunedExport(t *testing.T, engine string, run sentei.Result) {
	t.Helper()
	exported := filepath.Join(t.TempDir(), "tuned.kit")
	export := func(lines string) cliResult {
		return runCLI(t, "export", run.Model, "--tuned", tempFileWith(t, "tuned.txt", lines), "--out", exported)
	}
	export("\ufeffsenteirest, int, 400, -560, 560, 70, 0.006\r\nOwn, int, 1, 0, 9, 1, 0.002\r\n").wantSuccess()
	export("Own, int, 1, 0, 9, 1, 0.002\n").wantFailure(exitFailed, "none of the kit's options")
	export("\nSenteiTrst, int, 1, 0, 9, 1, 0.002\n").wantFailure(exitFailed, "line 2", "SenteiTrust")
	export("SenteiRest, int, 900, 0, 999, 1, 0.002\n").wantFailure(exitFailed, "line 1", "-560 to 560")
	want := exampleNodes(t, engine, run.Engine.Kit+"\nsetoption name SenteiRest value 400")
	if got := exampleNodes(t, engine, exported); got != want || got == exampleNodes(t, engine, run.Engine.Kit) {
		t.Errorf("%s with the tuned model, and %s with the option", got, want)
	}
}

func TestTheCExampleGoesRoundTheLoopOnAWorker(t *testing.T) {
	engine, dir := example.Build(t, "c"), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		url := filepath.Join(dir, "join-url")
		for _, err := os.Stat(url); err != nil && ctx.Err() == nil; _, err = os.Stat(url) {
			time.Sleep(10 * time.Millisecond)
		}
		r := cliRun{ctx: ctx}.run(t, "worker", "--join", url, "--jobs", "1", "--engine", "engine="+engine)
		if r.status != exitDone && ctx.Err() == nil {
			t.Errorf("the worker failed: %s", r.stderr)
			stop()
		}
	})
	result := goRound(t, ctx, engine, dir, "--listen", "127.0.0.1:0", "--jobs", "0")
	// Without the model on the worker, the two sides would be one player.
	if p := result.Matches[0].Players; p[0].Depth == p[1].Depth && p[0].Nodes == p[1].Nodes {
		t.Errorf("both sides searched alike: %+v", p)
	}

	exported := filepath.Join(t.TempDir(), "release.kit")
	runCLI(t, "export", result.Model, "--out", exported).wantSuccess()
	plain, loaded := exampleNodes(t, engine, "<empty>"), exampleNodes(t, engine, result.Engine.Kit)
	stop()
	running.Wait()
	example.Make(t, filepath.Dir(engine), "MODEL="+exported, "CFLAGS=-std=c99")
	if in, off := exampleNodes(t, engine, "<empty>"), exampleNodes(t, engine, "none"); in != loaded || off != plain {
		t.Errorf("%s compiled in and %s loaded; %s switched off and %s without", in, loaded, off, plain)
	}
	runCLI(t, "explain", result.Model, "--samples", filepath.Join(dir, "pruning.csv")).wantSuccess("generate")
}

func TestTheKitsCommandsRefuseWhatTheyCannotUse(t *testing.T) {
	runCLI(t, "kit", "c", "--game", "shogi").wantSuccess("SENTEI_LANCE", "0BSD")
	runCLI(t, "kit", "rust", "--game", "chess").wantSuccess("pub type Squares = u64")
	runCLI(t, "kit", "check", "hand").wantFailure(exitUsage, "cmd=PROGRAM")
	r := runCLI(t, "kit", "check", fakeengine.Player(), "--game", "chess", "--json")
	if !strings.Contains(r.wantFailure(exitFailed).stdout, `"ok": false`) && !strings.Contains(r.stdout, `"ok":false`) {
		t.Errorf("the check printed %s", r.stdout)
	}
	dir := filepath.Join(t.TempDir(), "run")
	runCLI(t, "run", "--player", fakeengine.Player(), "--game", "chess", "--out", dir).wantFailure(exitUsage, "the kit")
	runCLI(t, "run", "--tc", "1+0.1", "--out", dir).wantFailure(exitUsage, "--tc", "--player")
	runCLI(t, "export", "learned", "--format", "kit").wantFailure(exitFailed, "not trained for the kit")
	if _, err := os.Stat(dir); err == nil {
		t.Error("a run that was refused left its folder")
	}
}

func TestACSVsModelSkipsTheRestAndIsMeasuredOnAnotherCSV(t *testing.T) {
	// A node's third move raises alpha if the gap is small. The second file has other gaps, and so other quantiles.
	file := func(step int) string {
		csv := "label,group,At,gap,index,kind\n"
		for i := range 3000 {
			node, index := i/5, i%5
			gap := node % 20 * step
			csv += fmt.Sprintf("%t,%d,%d,%d,%d,%s\n", index == 2 && gap < 40, node/20, node, gap, index,
				[]string{"quiet", "killer"}[node/7%2])
		}
		return csv
	}
	first, second, dir := tempFileWith(t, "a.csv", file(10)), tempFileWith(t, "b.csv", file(15)), t.TempDir()
	for name, flags := range map[string][]string{
		"prune": {"pruning", "--ignore", "at"}, "rest prune": {"pruning", "--node", "at"},
	} {
		model := filepath.Join(dir, name+".sentei")
		runCLI(t, append(append([]string{"train"}, flags...), first, "--out", model)...).wantSuccess()
		var measured explanation
		runCLI(t, "explain", model, "--samples", second, "--node", "at", "--json").decode(&measured)
		var names []string
		for _, d := range measured.Decisions {
			if names = append(names, d.Decision); d.Measured != 3000 || d.Metrics.AUC < 0.99 {
				t.Errorf("%s: %+v", name, d)
			}
		}
		if strings.Join(names, " ") != name {
			t.Errorf("the decisions are %s, want %s", names, name)
		}
	}
	model := filepath.Join(dir, "rest prune.sentei")
	runCLI(t, "export", model, "--format", "c").wantSuccess("sentei_rest(", "sentei_prune(")
	odd := tempFileWith(t, "c.csv", strings.Replace(file(10), "killer", "capture", 1))
	runCLI(t, "explain", model, "--samples", odd, "--node", "at").wantFailure(exitFailed, "line 37", "capture")
}
