package cli

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/pruning"
)

// engineCSV returns samples in which a gap matters only at shallow depth.
func engineCSV() string {
	var file strings.Builder
	file.WriteString("label,weight,cost,group,Depth,Eval Gap,class\n")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6000 {
		depth, gap, label := 1+random.IntN(3), random.IntN(600)-300, 0
		if random.Float64() < 1/(1+math.Exp(float64(gap*(3-depth))/60)) {
			label = 1
		}
		fmt.Fprintf(&file, "%d,1.5,%d,game %d,%d,%d,%s\n", label, 1+random.IntN(9), i/100, depth, gap,
			[]string{"quiet", "<script>"}[i%2])
	}
	return file.String()
}

func TestTrainPruningTakesAnotherEnginesCSV(t *testing.T) {
	samples := tempFileWith(t, "mine.CSV", engineCSV())
	folder := filepath.Dir(samples)
	out := filepath.Join(folder, "mine.sentei")
	var plain, crossed trainedModel
	runCLI(t, "train", "pruning", folder, "--out", out, "--validation", "0.5", "--json").decode(&plain)
	runCLI(t, "train", "pruning", samples, "--out", out, "--validation", "0.5", "--json",
		"--features", "+Depth*Eval Gap", "--bins", "8", "--wrongly-pruned", "0.3").decode(&crossed)
	if plain.Kind != pruning.ExternalKind || plain.Games != 60 || crossed.Metrics.LogLoss > plain.Metrics.LogLoss-0.02 {
		t.Errorf("the cross does not help: %+v, and with it %+v", plain, crossed)
	}
	if a, b := plain.Metrics.WronglyPruned, crossed.Metrics.WronglyPruned; a < 0.04 || a > 0.14 || b < 0.2 || b > 0.35 {
		t.Errorf("calibrated to 0.1 and 0.3, it wrongly prunes %v and %v", a, b)
	}
	page, err := os.ReadFile(filepath.Join(folder, "report.html"))
	if text := string(page); err != nil || !strings.Contains(text, "&lt;script&gt;") ||
		strings.Contains(text, "<script>") || strings.Contains(text, "killer") {
		t.Errorf("the report does not name the categories as text; error %v", err)
	}

	runCLI(t, "train", "pruning", samples, "--out", out, "--threshold", "0.5").wantSuccess("eval_gap  whole numbers",
		"is 0.00 logits")
	runCLI(t, "match", "learned,model="+out, "none", "--game", "chess", "--out", t.TempDir()).wantFailure(exitUsage,
		"another engine")
	train := func(args ...string) cliResult {
		return runCLI(t, append([]string{"train", "pruning", samples, "--out", out}, args...)...)
	}
	train("--threshold", "0.5", "--wrongly-pruned", "0.1").wantFailure(exitUsage, "one of them")
	train("--wrongly-pruned", "5").wantFailure(exitUsage, "range")
	train("--bins", "1").wantFailure(exitUsage, "--bins")
	train(tempFileWith(t, "a.samples", trainingFile(t, "chess", 2, "a"))).wantFailure(exitFailed, "cannot join")
	train(tempFileWith(t, "cut.csv", engineCSV()+"1,1")).wantFailure(exitFailed, "cut.csv: line 6002")
}
