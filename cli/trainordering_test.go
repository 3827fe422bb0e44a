package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestTrainOrderingFromACSV(t *testing.T) {
	// The move with the highest "see" raises alpha. Two nodes are always open at once, and each game
	// numbers its nodes afresh.
	var csv strings.Builder
	csv.WriteString("Group,Node,Label,SEE,Noise\n")
	for game := range 20 {
		for pair := range 10 {
			for move := range 4 {
				for node := 2 * pair; node < 2*pair+2; node++ {
					see := (move + node + game) % 4
					fmt.Fprintf(&csv, "%d,n%d,%d,%d,%d\n", game, node, see/3, see, move%2)
				}
			}
		}
	}
	dir := t.TempDir()
	samples, out := filepath.Join(dir, "moves.csv"), filepath.Join(dir, "mine.sentei")
	write := func(text string) {
		if err := os.WriteFile(samples, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(csv.String())
	var result struct {
		Samples int
		Metrics struct{ Nodes, First, Tries, Moves float64 }
	}
	runCLI(t, "train", "ordering", samples, "--out", out, "--json").decode(&result)
	near := func(got, want float64) bool { return math.Abs(got-want) < 1e-9 }
	if m := result.Metrics; result.Samples != 1600 || m.Nodes != 40 ||
		!near(m.First, 1) || !near(m.Tries, 1) || !near(m.Moves, 4) {
		t.Errorf("%+v", result)
	}
	runCLI(t, "export", out, "--format", "c", "--ordering").wantSuccess("sentei_prune_logit")
	runCLI(t, "explain", out).wantSuccess("when see: 3+")
	runCLI(t, "match", "hand,model="+out, "none", "--game", "chess", "--depth", "1", "--out", filepath.Join(dir, "m")).
		wantFailure(exitUsage, "another engine")

	for text, want := range map[string]string{
		"label,see\n1,1\n0,0\n":                `column "node"`,
		"node,label,see\n1,1,1\n2,0,0\n":       "no node has a list of moves",
		"node,label,see\n1,1,1\n1,0,0\n,0,0\n": "names no node",
	} {
		write(text)
		runCLI(t, "train", "ordering", samples, "--out", out).wantFailure(exitFailed, want)
	}
}

func TestTrainOrderingFromRecordedSamples(t *testing.T) {
	dir := t.TempDir()
	samples, out := filepath.Join(dir, "order.samples"), filepath.Join(dir, "order.sentei")
	collect := []string{"collect", "--game", "chess", "--positions", "30", "--nodes", "2000", "--out", samples}
	runCLI(t, append(collect, "--ordering")...).wantSuccess()
	runCLI(t, "train", "ordering", samples, "--out", out).wantSuccess("Wrote the ordering for chess")
	if kind := trainedModelAt(t, out).Kind; kind != pruning.OrderingKind {
		t.Errorf("the model is of the kind %q", kind)
	}
	runCLI(t, "train", "pruning", samples, "--out", out, "--threshold", "0.1").wantFailure(exitUsage, "no threshold")
	runCLI(t, collect...).wantSuccess()
	runCLI(t, "train", "ordering", samples, "--out", out).wantFailure(exitUsage, "collect --ordering")
}
