package pruning

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/param"
)

// Policy is a preset with its numbers and its model. Without a recorder it is
// read-only during a search, so threads share it.
type Policy struct {
	params         params
	learned, paper modelParams
	// kind is that of the model which the preset prunes by, if any.
	kind      Kind
	model     *compiled
	extension Extension
	recorder  *Recorder

	// Prepare works these out. Limits holds the model's thresholds by depth, as biased sums;
	// rules reports whether any rule for moves is on, and extended whether the extension judges moves.
	guards          guards
	limits          [maxDepth + maxCaution + 1][Decisions]uint16
	rules, extended bool
}

// NewPolicy returns a preset's policy for a game, and the table of its parameters joined to
// others, all at the defaults for that game and preset. The model and the extension may be nil.
// Without others, the game's values for them are ignored. Without a model the presets
// Learned and Paper skip no moves.
func NewPolicy(
	game *games.Game, preset string, model *Model, extension *Extension, others param.Table,
) (*Policy, param.Table, error) {
	if _, known := presets[preset]; !known {
		return nil, nil, fmt.Errorf("unknown preset %q%s", preset, suggest.Hint(preset, Presets()))
	}
	p := &Policy{kind: KindOf(preset), extension: *cmp.Or(extension, &Extension{})}
	if err := p.extension.check(preset); err != nil {
		return nil, nil, err
	}
	table := slices.Concat(others, param.Bind(&p.params), p.paper.bind(PaperKind), p.learned.bind(LearnedKind))
	if err := setDefaults(table, game, preset, others == nil); err != nil {
		return nil, nil, err
	}
	if model != nil {
		if err := p.load(game, preset, model); err != nil {
			return nil, nil, err
		}
	}
	return p, table, nil
}

func (p *Policy) load(game *games.Game, preset string, model *Model) (err error) {
	switch {
	case model.Kind.External():
		return errors.New(
			"the model was trained on another engine's samples; export it, and compile it into that engine")
	case model.Game != game.Name:
		return fmt.Errorf("the model is for %s, not %s", model.Game, game.Name)
	case model.Kind.Orders() && p.kind != "":
		return fmt.Errorf("the model is a move ordering, and the preset %s needs a pruning model", preset)
	case !model.Serves(preset):
		return fmt.Errorf("the model is for the preset %s, not %s", model.Kind.Preset(), preset)
	case p.kind == "":
		return nil // The preset takes only the model's ordering.
	}
	if p.model, err = compile(game, model, p.extension.Inputs); err != nil {
		return err
	}
	p.modelParams().thresholds = model.Thresholds
	return CheckThresholds(p.kind, &model.Thresholds)
}

func (p *Policy) modelParams() *modelParams {
	if p.kind == PaperKind {
		return &p.paper
	}
	return &p.learned
}

// Prepare works out what follows from the parameters. Call it before a search.
func (p *Policy) Prepare() {
	v, m := &p.params, p.modelParams()
	p.guards, p.rules = v.guards(p.kind), v.Futility || v.LMP || v.History || v.SEE
	p.extended = len(p.extension.Rules) > 0 || p.extension.Decider != nil
	if p.extension.Decider != nil {
		p.guards = guards{depth: math.MaxInt, atPV: true}
	}
	for d, threshold := range m.thresholds {
		for depth := range p.limits {
			p.limits[depth][d] = 0
			if m.on[d] && p.model != nil {
				p.limits[depth][d] = uint16(laneBias + threshold.At(depth))
			}
		}
	}
}

// IdleGroups says, by the first word of their names, which parameters have no effect on the policy.
func (p *Policy) IdleGroups() map[string]bool {
	p.Prepare()
	learned := p.kind == LearnedKind
	guarded := learned || p.kind == "" && p.extension.Decider == nil && (p.rules || p.extended)
	return map[string]bool{"learned": !learned, "shift": !learned, "paper": p.kind != PaperKind, "prune": !guarded}
}

// Enter starts a node's move loop. A search that can use labels passes audit,
// and then calls Leave unless it is cut short.
func (p *Policy) Enter(n *Node, audit bool) {
	n.prunable, n.caution = p.guards.allow(n), p.params.Caution*int(bit(n.PV))
	n.skipping, n.audited, n.model.ready, n.surveyed = false, false, false, false
	if p.recorder != nil && audit {
		p.recorder.enter(n, &p.params)
	}
}

// Audited reports whether the search must report its moves' results to Label.
func (n *Node) Audited() bool { return n.audited }

// SkipQuiets reports whether to leave the quiet moves ungenerated. The first of
// them would have the given index and reduced depth.
func (p *Policy) SkipQuiets(n *Node, index, reducedDepth int) bool {
	if !n.escapedMate() {
		return false
	}
	if n.prunable && !n.skipping {
		n.skipping = p.rules && p.params.rulesSkipRest(n, index, reducedDepth) ||
			p.limits[1][Generate] != 0 && p.modelSkipsQuiets(n, index) ||
			p.extension.Decider != nil && p.extension.Decider.SkipsQuiets(n, index, reducedDepth)
	}
	if n.audited {
		p.recorder.generation(n, index)
		return false
	}
	return n.skipping
}

// Judge decides what to do with a move.
func (p *Policy) Judge(n *Node, c *Candidate) Action {
	if !n.escapedMate() {
		return Search
	}
	action := Search
	if n.prunable {
		action = p.judge(n, c)
	}
	if n.audited {
		p.recorder.candidate(n, c)
		if action != Search {
			return Audit
		}
	}
	return action
}

func (p *Policy) judge(n *Node, c *Candidate) Action {
	if n.skipping && !c.Move.IsNoisy() {
		return SkipRest
	}
	action := Search
	if p.rules {
		action = p.params.rulesJudge(n, c)
	}
	if p.extended && action == Search {
		action = p.extension.judge(n, c)
	}
	if p.model != nil && action == Search {
		action = p.modelJudges(n, c)
	}
	n.skipping = n.skipping || action == SkipRest
	return action
}

// Label reports, at an audited node, whether the move just judged raised alpha.
// The action is what Judge returned, and nodes is the search's count so far.
func (p *Policy) Label(n *Node, m games.Move, action Action, raisedAlpha bool, nodes uint64) {
	p.recorder.charge(n, m, action, nodes)
	p.recorder.label(n, m, raisedAlpha)
}

// Leave ends an audited node's move loop.
func (p *Policy) Leave(n *Node) { p.recorder.leave(n) }
