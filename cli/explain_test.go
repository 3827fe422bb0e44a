package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/ui/explain"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/eval"
	"github.com/sentei/sentei/selfplay"
)

func TestExplainShowsWhatIsSkippedAndWhy(t *testing.T) {
	var result explanation
	runCLI(t, "explain", "learned", "--position", "startpos moves e2e4 e7e5", "--game", "chess", "--depth", "1",
		"--gap", "250", "--json").decode(&result)
	if last := result.Learned[len(result.Learned)-1]; len(result.Learned) != 5 || last.Name != "order" ||
		len(result.Moves) != 29 {
		t.Fatalf("%d decisions, the last %s, and %d moves", len(result.Learned), last.Name, len(result.Moves))
	}
	blunder := result.Moves[slices.IndexFunc(result.Moves, func(m explain.Move) bool { return m.Move == "f1a6" })]
	if first := result.Moves[0]; first.Action != "search" || blunder.Action == "search" || blunder.Matters ||
		len(blunder.Terms) == 0 {
		t.Errorf("the first move is %+v, and the one that loses a bishop %+v", first, blunder)
	}
	var inCheck explanation
	runCLI(t, "explain", "learned", "--position", "startpos moves e2e4 f7f6 d1h5", "--game", "chess",
		"--json").decode(&inCheck)
	if blunder.Probability == nil || inCheck.Moves[0].Probability != nil {
		t.Error("want a probability for every move, except in check")
	}
	runCLI(t, "explain", "missing.sentei").wantFailure(exitFailed, "missing.sentei")
}

// A user who changes the evaluation makes all three models, in this order.
func TestAnEvaluationAnOrderingAndAModelAreTrainedInTurn(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	var fit, again eval.Result
	runCLI(t, "train", "eval", "--game", "chess", "--positions", "2000", "--nodes", "1", "--epochs", "1", "--out",
		in("a.eval"), "--json").decode(&fit)
	runCLI(t, "train", "eval", in("a.eval.games"), "--epochs", "1", "--out", in("b.eval"), "--json").decode(&again)
	if fit.Positions < 500 || again != fit {
		t.Errorf("trained %+v, and from the kept games %+v", fit, again)
	}

	runCLI(t, "train", "eval", in("a.eval.games"), "--decay", "0", "--out", in("c.eval")).wantFailure(exitUsage,
		"--decay must be above 0")

	player := "hand,hash=1,eval=" + in("a.eval")
	var ordering, model trainedModel
	runCLI(t, "collect", "--game", "chess", "--player", player, "--preset", "order", "--positions", "200", "--nodes",
		"2000", "--jobs", "2", "--out", in("order.samples"), "--json").decode(new(selfplay.CollectResult))
	runCLI(t, "train", "pruning", in("order.samples"), "--out", in("order.sentei"), "--json").decode(&ordering)
	runCLI(t, "collect", "--player", player+",model="+in("order.sentei"), "--positions", "200", "--nodes", "2000",
		"--jobs", "2", "--out", in("a.samples"), "--json").decode(new(selfplay.CollectResult))
	runCLI(t, "train", "pruning", in("a.samples"), "--out", in("a.sentei"), "--json").decode(&model)

	var measured struct{ learn.Report }
	runCLI(t, "explain", in("order.sentei"), "--samples", in("order.samples"), "--json").decode(&measured)
	if o := measured.Ordering; o.Nodes <= ordering.Ordering.Nodes || o.Tries > o.Moves/4 {
		t.Errorf("the ordering scores %+v on all its samples", o)
	}
	runCLI(t, "explain", in("a.sentei"), "--samples", in("a.samples"), "--json").decode(&measured)
	if measured.Measured != model.Samples || measured.Metrics.AUC < 0.8 {
		t.Errorf("the model scores %+v on %d of its %d samples", measured.Metrics, measured.Measured, model.Samples)
	}
	if text := runCLI(t, "explain", in("a.sentei"), "--samples", in("a.samples")).stdout; !strings.Contains(text,
		"prune is switched off") {
		t.Errorf("the report does not say that chess leaves a decision unused:\n%s", text)
	}
	runCLI(t, "explain", in("a.sentei"), "--samples", in("order.samples")).wantFailure(exitFailed, "order.samples",
		"for order in chess")

	var match selfplay.MatchResult
	runCLI(t, "match", "learned,eval="+in("a.eval")+",model="+in("a.sentei"), "hand", "--nodes", "100", "--pairs", "1",
		"--json").decode(&match)
	if match.Games != 2 {
		t.Errorf("%d games", match.Games)
	}
	runCLI(t, "match", "hand,eval="+in("a.sentei"), "hand", "--nodes", "100").wantFailure(exitUsage, "a.sentei",
		"a model file, not an evaluation file")
}
