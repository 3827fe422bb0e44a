package pruning

import (
	"slices"
	"testing"

	"github.com/sentei/sentei/games/chess"
)

func TestSamplesNameEachRuleThatWouldSkipTheMove(t *testing.T) {
	game := chess.Game()
	game.Params, game.PresetParams = map[string]int{"null.depth": 3},
		map[string]map[string]int{Hand: {"futility.base": 200}}
	for _, c := range []struct {
		move                  string
		alpha, index, history int
		want                  string
	}{
		{"a2a3", 299, 2, 0, ""},
		{"a2a3", 300, 2, 0, "futility"},
		{"a2a3", 0, 20, 0, "late"},
		{"a2a3", 0, 2, -9000, "history"},
		{"f1a6", 0, 2, 0, "exchange"},
		{"f1a6", 500, 20, -9000, "futility+late+history+exchange"},
		{"f1b5", 500, 20, -9000, "late"},
	} {
		// The rules are hand's, whichever preset searches.
		policy := newTestPolicy(t, game, None, nil, nil)
		recorder := recordAll(t, policy, game, Learned)
		n, p := nodeAt(t, game, opening)
		n.Alpha = c.alpha
		move := candidate(t, p, c.move, c.index)
		move.History = c.history
		policy.Enter(n, true)
		policy.Judge(n, move)
		policy.Leave(n)
		if got := recorder.Take().At(0).Rules.String(); got != c.want {
			t.Errorf("%+v: the rules are %q", c, got)
		}
	}
}

func TestCostLeavesOutTheAuditsBelowAMove(t *testing.T) {
	game := chess.Game()
	policy := newTestPolicy(t, game, None, nil, nil)
	recorder := recordAll(t, policy, game, Paper)
	parent, p := nodeAt(t, game, opening)
	child, _ := nodeAt(t, game, opening)
	first, second, third := candidate(t, p, "a2a3", 1), candidate(t, p, "b2b3", 2), candidate(t, p, "h2h3", 3)

	policy.Enter(parent, true)
	policy.Label(parent, first.Move, Search, false, 1000)
	policy.Judge(parent, second)
	policy.Enter(child, true)
	policy.Label(child, first.Move, Search, false, 1010)
	policy.Judge(child, third)
	policy.Label(child, third.Move, Audit, false, 1010+64)
	policy.Leave(child)
	policy.Label(parent, second.Move, Search, false, 1016+64)
	policy.Judge(parent, third)
	policy.Label(parent, third.Move, Audit, false, 1017+64)
	policy.Leave(parent)

	var got []float64
	for samples, i := recorder.Take(), 0; i < samples.Len(); i++ {
		got = append(got, samples.At(i).Cost.Nodes())
	}
	if want := []float64{64, 16, 1}; !slices.Equal(got, want) {
		t.Errorf("the costs are %v nodes, want %v", got, want)
	}
}
