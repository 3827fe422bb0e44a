package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

func TestAModelIsSetBesideAnEnginesOwnRules(t *testing.T) {
	// Only checks matter. The rules skip the late moves, and so half of the checks.
	csv := "label,group,depth,check,late,Own Rule\n"
	for i := range 1600 {
		depth, check, late := 1+i%2, i/2%2, i/4%2
		csv += fmt.Sprintf("%d,%d,%d,%d,%d,%d\n", check, i/80, depth, check, late, late)
	}
	samples, dir := tempFileWith(t, "a.csv", csv), t.TempDir()
	train := []string{"train", "pruning", samples, "--out", filepath.Join(dir, "a.sentei")}

	var result trainedModel
	runCLI(t, append(train, "--rule", "own rule", "--json")...).decode(&result)
	c := result.OwnRules
	if c == nil || len(c.ByDepth) != 2 {
		t.Fatalf("the comparison is %+v", c)
	}
	for name, pair := range map[string][2]float64{
		"the rules' savings": {c.All.Rules.NodesSaved, 0.5}, "the model's savings": {c.All.Model.NodesSaved, 0.5},
		"the rules' errors":  {c.ByDepth[1].Rules.WronglyPruned, 0.5},
		"the model's errors": {c.All.Model.WronglyPruned, 0},
		"only the rules":     {c.OnlyRules.Moves, 0.25}, "of which matter": {c.OnlyRules.Positive, 1},
		"only the model": {c.OnlyModel.Moves, 0.25}, "of which do": {c.OnlyModel.Positive, 0},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, pair[0], pair[1])
		}
	}
	if got := fmt.Sprint(c.OnlyRules.Typical); got != "[{check 1 1 0.5} {late 1 1 0.5}]" {
		t.Errorf("the rules alone skip %s, want late checks", got)
	}
	const answer = "the model wrongly prunes 0.0% of the moves that matter, where they prune 50.0%"
	wantReport(t, filepath.Join(dir, "report.html"), answer,
		"only the rules skip 25.0% of the moves, and 100.0% of those")
	if text := runCLI(t, append(train, "--rule", "own rule")...).stdout; !strings.Contains(text, answer) ||
		strings.Contains(text, "own_rule") {
		t.Errorf("got %s", text)
	}

	// Without the flag the column is a feature like any other.
	if text := runCLI(t, train...).stdout; !strings.Contains(text, "own_rule") || strings.Contains(text, "own rules") {
		t.Errorf("got %s", text)
	}
	runCLI(t, append(train, "--rule", "own rul")...).wantFailure(exitFailed, `"own_rule"`)
	runCLI(t, append(train, "--rule", "label")...).wantFailure(exitFailed, "another use")
}
