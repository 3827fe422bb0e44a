package pruning

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

func TestACustomInputIsRecordedAndReadAlike(t *testing.T) {
	game := chess.Game()
	value := 0
	read := func(*Node, Candidate) int { return value }
	for _, in := range []Input{
		{Name: "mine", Stage: PerNode, Categories: 3},
		{Name: "mine", Stage: PerMove, Edges: []int{1, 2}},
		{Name: "mine", Stage: PerCandidate, Categories: 3},
	} {
		open := func(preset string, model *Model) *Policy {
			policy, _, err := NewPolicy(game, preset, model, &Extension{Inputs: []CustomInput{{in, read}}}, nil)
			if err != nil {
				t.Fatal(err)
			}
			policy.Prepare()
			return policy
		}
		recording := open(None, nil)
		recorder := recordAll(t, recording, game, Learned)
		model := &Model{
			Schema: recorder.Take().Schema, Weights: [][][Decisions]int16{{{Prune: 5}, {Prune: 6}, {Prune: 7}}},
		}
		model.Features = model.Features[len(model.Features)-1:]
		playing := open(Learned, model)
		for given, bin := range map[int]int{-9: 0, 1: 1, 2: 2, 300: 2} {
			value = given
			n, p := nodeAt(t, game, opening)
			c := candidate(t, p, "a2a3", 2)
			recording.Enter(n, true)
			recording.Judge(n, c)
			recording.Leave(n)
			playing.Enter(n, false)
			recorded := recorder.Take().At(0).Bins[model.InputIndex("mine")]
			if logit := playing.Logit(n, c, Prune); int(recorded) != bin || logit != 5+bin {
				t.Errorf("%+v: %d is recorded as bin %d and gives the logit %d, want bin %d", in, given, recorded,
					logit, bin)
			}
		}
		if _, _, err := NewPolicy(game, Learned, model, nil, nil); err == nil ||
			!strings.Contains(err.Error(), `"mine"`) {
			t.Errorf("without the extension the model gives %v", err)
		}
	}
}

// skipsAll is a Decider that would skip everything.
type skipsAll struct{}

func (skipsAll) SkipsNode(*Node, games.Score, games.Score) bool { return true }
func (skipsAll) SkipsQuiets(*Node, int, int) bool               { return true }
func (skipsAll) Judge(*Node, Candidate) Action                  { return SkipRest }

func TestGuardsHoldForAnExtension(t *testing.T) {
	game := chess.Game()
	rule, whole := &Extension{Rules: []Rule{skipsAll{}.Judge}}, &Extension{Decider: skipsAll{}}
	for name, c := range map[string]struct {
		change      func(*Node)
		move        string
		rule, whole Action
	}{
		"quiet move":          {func(*Node) {}, "a2a3", SkipRest, SkipRest},
		"capture":             {func(*Node) {}, "f3e5", Skip, Skip},
		"principal variation": {func(n *Node) { n.PV = true }, "a2a3", Search, SkipRest},
		"depth 30":            {func(n *Node) { n.Depth = 30 }, "a2a3", Search, SkipRest},
		"in check":            {func(n *Node) { n.InCheck = true }, "a2a3", Search, Search},
		"all mated so far":    {func(n *Node) { n.Best = 9 - games.Mate }, "a2a3", Search, Search},
	} {
		for extension, want := range map[*Extension]Action{rule: c.rule, whole: c.whole} {
			policy, _, err := NewPolicy(&games.Game{}, None, nil, extension, nil)
			if err != nil {
				t.Fatal(err)
			}
			n, p := nodeAt(t, game, opening)
			c.change(n)
			policy.Prepare()
			policy.Enter(n, false)
			got := policy.Judge(n, candidate(t, p, c.move, 2))
			policy.Enter(n, false)
			if quiets := policy.SkipQuiets(n, 2, 1); got != want || quiets != (extension == whole && want != Search) {
				t.Errorf("%s, whole %v: action %d, want %d; it skips the quiet moves: %v",
					name, extension == whole, got, want, quiets)
			}
		}
	}
}

func TestExtensionsThatCannotWorkAreRefused(t *testing.T) {
	read := func(*Node, Candidate) int { return 0 }
	one := func(in Input) Extension { return Extension{Inputs: []CustomInput{{in, read}}} }
	for want, extension := range map[string]Extension{
		"takes the preset none": {Decider: skipsAll{}},
		"name of its own":       one(Input{Name: "gap", Categories: 2}),
		"other than PerStep":    one(Input{Name: "mine", Stage: PerStep, Categories: 2}),
		"do not ascend":         one(Input{Name: "mine", Edges: []int{2, 1}}),
		"has 0 bins":            one(Input{Name: "mine"}),
		"where 20 are possible": {Inputs: make([]CustomInput, 21)},
	} {
		_, _, err := NewPolicy(chess.Game(), Hand, nil, &extension, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}
