package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/learn/eval"
)

func TestTrainEvalWarnsOfEachStageThatDoesHarm(t *testing.T) {
	for want, metrics := range map[string]eval.Metrics{
		"the fitted tables do worse": {Formula: 2, Tables: 3, Loss: 1},
		"the network does harm":      {Formula: 3, Tables: 1, Loss: 2},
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
