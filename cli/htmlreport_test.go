package cli

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/watch"
	"github.com/sentei/sentei/selfplay"
)

// wantReport returns a report, which must hold each phrase as text.
func wantReport(t *testing.T, path string, phrases ...string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(html.UnescapeString(string(page)), phrase) {
			t.Errorf("no %q in %s", phrase, path)
		}
	}
	if strings.Contains(string(page), "<script") {
		t.Errorf("%s has a script", path)
	}
	return string(page)
}

// interruptAfterPairs interrupts a command once a few pairs count. Lines in the
// journal are not enough, since pairs count in the order of the schedule.
func interruptAfterPairs(t *testing.T, dir string) cliRun {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for countedPairs(ctx, dir) < 4 && ctx.Err() == nil {
			time.Sleep(20 * time.Millisecond)
		}
		cancel()
	}()
	return cliRun{ctx: ctx}
}

func countedPairs(ctx context.Context, dir string) int {
	file, err := os.Open(filepath.Join(dir, journal.FileName))
	if err != nil {
		return 0
	}
	defer file.Close()
	snapshot, _ := new(watch.Watcher).Update(ctx, file) // A fault is the command's to report.
	return snapshot.Pairs
}

const stoppedEarly = "This stopped before its end"

func TestMatchLeavesAReportEvenWhenInterrupted(t *testing.T) {
	t.Setenv("SENTEI_SEED", "77")
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	args := []string{"match", "hand,name=<script>alert(1)</script>", "none", "--game", "chess", "--nodes", "50", "--sprt", "0,1", "--out", dir}
	interruptAfterPairs(t, dir).run(t, args...).wantFailure(exitInterrupted, path)
	wantReport(t, path, stoppedEarly, "The test of <script>alert(1)</script> against none", "log-likelihood ratio",
		"match 'hand,name=<script>alert(1)</script>' none --game chess", "77, set by SENTEI_SEED")

	var result selfplay.MatchResult
	runCLI(t, append(args, "--pairs", "2", "--json")...).decode(&result)
	page := wantReport(t, path, fmt.Sprintf("%d won, %d drawn, %d lost", result.Wins, result.Draws, result.Losses))
	if strings.Contains(page, stoppedEarly) {
		t.Error("a finished match is reported as unfinished")
	}

	runCLI(t, "match", "hand", "none", "--game", "chess", "--out", dir).wantFailure(exitUsage)
	runCLI(t, "tune", "hand", "--game", "chess", "--out", dir).wantFailure(exitUsage)
	if others, _ := filepath.Glob(filepath.Join(dir, "*.html")); wantReport(t, path) != page || len(others) != 1 {
		t.Errorf("a refused command wrote a report: %v", others)
	}
}

func TestTuneLeavesAReportAtEachStage(t *testing.T) {
	tune := func(c cliRun, dir string, more ...string) cliResult {
		return c.run(t, append([]string{"tune", "hand", "--game", "chess", "--params", "futility.margin", "late.base", "--nodes", "100", "--out", dir}, more...)...)
	}
	dir := t.TempDir()
	tune(interruptAfterPairs(t, dir), dir, "--pairs", "100000", "--jobs", "1").wantFailure(exitInterrupted)
	wantReport(t, filepath.Join(dir, "report.html"), stoppedEarly, "<h3>futility.margin", "<h3>late.base", "Tuning on")

	dir = t.TempDir()
	tune(interruptAfterPairs(t, filepath.Join(dir, "match-20")), dir, "--pairs", "20", "--match-pairs", "100000", "--jobs", "1").wantFailure(exitInterrupted)
	wantReport(t, filepath.Join(dir, "report.html"), stoppedEarly, "Tuning on 20 pairs", "The tuned player is", "The closing match")
}

func TestTrainLeavesEachModelItsOwnReport(t *testing.T) {
	samples, dir := tempFileWith(t, "a.samples", trainingFile(t, "chess", 40, "a test")), t.TempDir()
	for _, step := range [][2]string{{"a.sentei", "report.html"}, {"b.sentei", "b.sentei.report.html"}, {"a.sentei", "report.html"}} {
		model, path := filepath.Join(dir, step[0]), filepath.Join(dir, step[1])
		runCLI(t, "train", "pruning", samples, "--out", model).wantWarning(path)
		wantReport(t, path, model, "On 4 held-out games", "Learning curve", "<h3>order")
	}
}

func TestRunLeavesAReportAndWritesALostOneAgain(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	for range 2 {
		var result sentei.Result
		runCLI(t, "run", "--budget", "1s", "--out", dir, "--json").decode(&result)
		wantReport(t, path, "At equal time the learned model", fmt.Sprintf("Elo in %d games", result.Matches[1].Games),
			"Node speed", "Depth reached", "What the model learned", fmt.Sprintf("%.3f", result.Metrics.AUC))
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
}
