package cli

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/ui/watch"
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
	args := []string{
		"match", "hand,name=<script>alert(1)</script>", "none", "--game", "chess", "--nodes", "50", "--sprt", "0,1",
		"--out", dir,
	}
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
		return c.run(t, append([]string{
			"tune", "hand", "--game", "chess", "--params", "futility.margin", "late.base", "--nodes", "100", "--out",
			dir,
		}, more...)...)
	}
	dir := t.TempDir()
	tune(interruptAfterPairs(t, dir), dir, "--pairs", "100000", "--jobs", "1").wantFailure(exitInterrupted)
	wantReport(t, filepath.Join(dir, "report.html"), stoppedEarly, "<h3>futility.margin", "<h3>late.base", "Tuning on")

	dir = t.TempDir()
	tune(interruptAfterPairs(t, filepath.Join(dir, "match-20")), dir, "--pairs", "20", "--match-pairs", "100000",
		"--jobs", "1").wantFailure(exitInterrupted)
	wantReport(t, filepath.Join(dir, "report.html"), stoppedEarly, "Tuning on 20 pairs", "The tuned player is",
		"The closing match")
}

func TestTrainLeavesEachModelItsOwnReport(t *testing.T) {
	samples, dir := tempFileWith(t, "a.samples", trainingFile(t, "chess", 40, "a test")), t.TempDir()
	for _, step := range [][2]string{
		{"a.sentei", "report.html"}, {"b.sentei", "b.sentei.report.html"}, {"a.sentei", "report.html"},
	} {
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
		wantReport(t, path, "At equal time the learned model",
			fmt.Sprintf("Elo at 95%%, in %d games", result.Matches[1].Games),
			"Node speed", "Depth reached", "What the model learned", fmt.Sprintf("%.3f", result.Metrics.AUC))
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
}

// wantSameFigures requires of a report every number in the lines of a command's output that
// start with one of the words. Thousands and minus signs may be set differently.
func wantSameFigures(t *testing.T, output, path string, starts ...string) {
	t.Helper()
	markup := regexp.MustCompile(`(?s)<style>.*?</style>|<svg.*?</svg>|<[^>]*>`)
	prose := markup.ReplaceAllString(wantReport(t, path), " ")
	number := regexp.MustCompile(`-?\d+(\.\d+)?`)
	shown := number.FindAllString(strings.NewReplacer(",", "", "−", "-").Replace(html.UnescapeString(prose)), -1)
	for _, start := range starts {
		line := regexp.MustCompile(`(?m)^` + start + ` .*`).FindString(output)
		figures := number.FindAllString(line, -1)
		if len(figures) == 0 {
			t.Errorf("no figures of %s in %s", start, output)
		}
		for _, figure := range figures {
			if !slices.Contains(shown, figure) {
				t.Errorf("the report lacks the %s of %q", figure, line)
			}
		}
	}
}

func TestReportsShowTheCommandsFigures(t *testing.T) {
	result := []string{"games", "score", "Elo", "nElo", "LOS", "endings"}
	limits := []string{"--game", "chess", "--nodes", "100", "--out"}
	dir := t.TempDir()
	match := runCLI(t, slices.Concat([]string{"match", "hand", "none", "--pairs", "12"}, limits, []string{dir})...)
	wantSameFigures(t, match.stdout, filepath.Join(dir, "report.html"), append(result, "none")...)

	dir = t.TempDir()
	tuning := []string{"tune", "hand", "--params", "futility.margin", "--match-pairs", "6", "--pairs", "60"}
	tune := runCLI(t, slices.Concat(tuning, limits, []string{dir})...)
	wantSameFigures(t, tune.stdout, filepath.Join(dir, "report.html"), append(result, "futility.margin")...)

	dir = t.TempDir()
	samples := tempFileWith(t, "a.samples", trainingFile(t, "chess", 40, "a test"))
	train := runCLI(t, "train", "pruning", samples, "--out", filepath.Join(dir, "a.sentei"))
	wantSameFigures(t, train.stdout, filepath.Join(dir, "report.html"), "prune")
}
