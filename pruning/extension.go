package pruning

import (
	"fmt"

	"github.com/sentei/sentei/games"
)

// Extension adds a researcher's own code to a policy. Its functions are called from every
// searching thread at once, and must leave the node and its position as they found them.
type Extension struct {
	// Name identifies the extension in a run's journal. Change it when the code changes.
	Name string
	// Inputs are recorded in samples of LearnedKind, each with a table of its own. A model
	// that is trained on them plays only with the same inputs.
	Inputs []CustomInput
	// Rules are asked in turn about each move that the preset's own rules let through, and before
	// its model. The guards prune.depth and prune.pv hold for them too.
	Rules []Rule
	// Decider, unless nil, is a whole policy. It takes the preset None.
	Decider Decider
}

// CustomInput is an input with the code that reads it.
type CustomInput struct {
	// Input has Edges or Categories, and the stage PerNode, PerMove or PerCandidate.
	Input
	// Read returns the number or the category. At the stage PerNode the candidate is empty.
	Read func(n *Node, c Candidate) int
}

// Rule returns Search, Skip or, for a quiet move, SkipRest.
type Rule func(n *Node, c Candidate) Action

// Decider makes all of a search's decisions to prune. It is never asked in check, nor about a
// node's moves until one of them is known not to lose, so that every mate found is a real one.
type Decider interface {
	// SkipsNode reports whether a node off the principal variation fails high without a search.
	// The estimate is the static evaluation, refined by the transposition table.
	SkipsNode(n *Node, estimate, beta games.Score) bool
	// SkipsQuiets reports whether to leave the quiet moves ungenerated. The first of them would
	// have the given index and reduced depth.
	SkipsQuiets(n *Node, index, reducedDepth int) bool
	// Judge is as a Rule.
	Judge(n *Node, c Candidate) Action
}

// SkipsNode asks the extension's Decider, under the same conditions as ReverseFutile.
func (p *Policy) SkipsNode(n *Node, estimate, beta games.Score) bool {
	return p.extension.Decider != nil && p.extension.Decider.SkipsNode(n, estimate, beta)
}

func (e *Extension) check(preset string) error {
	switch {
	case e.Decider != nil && preset != None:
		return fmt.Errorf("a whole policy takes the preset %s, not %s", None, preset)
	case len(e.Inputs) > maxCustom:
		return fmt.Errorf("the extension has %d inputs, where %d are possible", len(e.Inputs), maxCustom)
	}
	taken := map[string]bool{}
	for _, d := range declaredInputs(&games.Game{}, LearnedKind, nil) {
		taken[d.Name] = true
	}
	for _, in := range e.Inputs {
		if taken[in.Name] || in.Name == "" || in.Read == nil || in.Stage == PerStep {
			return fmt.Errorf("input %q needs a name of its own, a Read, and a stage other than PerStep", in.Name)
		}
		if err := in.check(LearnedKind); err != nil {
			return fmt.Errorf("input %q: %w", in.Name, err)
		}
		taken[in.Name] = true
	}
	return nil
}

// judge passes copies of the candidate, since a pointer would move it to the heap for every search.
func (e *Extension) judge(n *Node, c *Candidate) Action {
	action := Search
	for i := 0; action == Search && i < len(e.Rules); i++ {
		action = e.Rules[i](n, *c)
	}
	if action == Search && e.Decider != nil {
		action = e.Decider.Judge(n, *c)
	}
	if action == Search || action == SkipRest && !c.Move.IsNoisy() {
		return action
	}
	return Skip
}
