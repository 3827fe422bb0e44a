package pruning

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/internal/suggest"
)

// Policy is a preset with its numbers and its model. Without a recorder it is
// read-only during a search, so threads share it.
type Policy struct {
	params params
	preset string
	model  *compiled
	// scorer is nil if the model brings no ordering, and orders says it is in use.
	scorer *scorer
	orders bool
	// limits holds the model's thresholds by depth, as biased sums.
	limits [maxDepth + maxCaution + 1][Decisions]uint16
	// rules reports whether any rule for moves is on.
	rules    bool
	recorder *Recorder
}

// NewPolicy returns a preset's policy for a game, and the table of its
// parameters joined to others, all at the defaults for that game and preset.
// Without a model the presets Learned and Paper skip no moves.
func NewPolicy(game *games.Game, preset string, model *Model, others param.Table) (*Policy, param.Table, error) {
	if !slices.Contains(Presets(), preset) {
		return nil, nil, fmt.Errorf("unknown preset %q%s", preset, suggest.Hint(preset, Presets()))
	}
	p := &Policy{preset: preset}
	if model != nil {
		if err := p.load(game, model); err != nil {
			return nil, nil, err
		}
	}
	table := slices.Concat(others, param.Bind(&p.params))
	defaults := overrides(game, preset, model)
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		if err := table.Set(name, defaults[name]); err != nil {
			return nil, nil, fmt.Errorf("defaults of %s for %s: %w", game.Name, preset, err)
		}
	}
	return p, table, nil
}

// load takes a model of the policy's own preset. The rule-based presets take only
// an ordering, or the ordering within a learned model.
func (p *Policy) load(game *games.Game, model *Model) (err error) {
	byRules := DecisionsOf(p.preset) == nil
	if byRules && model.Preset == Order {
		p.scorer, err = newScorer(game, model)
		return err
	}
	if !byRules || model.Ordering == nil {
		if p.model, err = compile(game, p.preset, model); err != nil || model.Ordering == nil {
			return err
		}
	}
	ordering, err := ReadModel(model.Ordering)
	if err != nil {
		return fmt.Errorf("the model's ordering: %w", err)
	}
	p.scorer, err = newScorer(game, ordering)
	return err
}

// Relief returns the hundredths of a ply by which a ranked move is reduced less.
func (p *Policy) Relief(c *Candidate) int {
	return (c.Logit*100/Scale - p.params.OrderingPar) * p.params.OrderingRelief / 100
}

// Prepare works out what follows from the parameters. Call it before a search.
func (p *Policy) Prepare() {
	v := &p.params
	p.rules = v.Futility || v.Late || v.History || v.Exchange
	p.orders = v.Ordering && p.scorer != nil
	if p.model == nil {
		return
	}
	on := [Decisions]bool{v.GenerateOn, v.RestOn, v.PruneOn, v.NoisyOn}
	if p.preset == Paper {
		on = [Decisions]bool{Prune: true}
	}
	for d, threshold := range v.thresholds(p.preset) {
		for depth := range p.limits {
			p.limits[depth][d] = 0
			if on[d] {
				p.limits[depth][d] = uint16(laneBias + threshold.At(depth))
			}
		}
	}
}

// SkipsMoves reports whether the policy can skip any move.
func (p *Policy) SkipsMoves() bool {
	p.Prepare()
	return p.rules || p.preset == Learned || p.preset == Paper
}

// guardsAllow reports whether a preset may skip moves at a node.
func (p *Policy) guardsAllow(preset string, n *Node) bool {
	if preset == Paper {
		return !n.PV && !n.InCheck && n.Depth <= p.params.PaperDepth
	}
	return (!n.PV || p.params.AtPV) && !n.InCheck && n.Depth <= p.params.MaxDepth
}

// Enter starts a node's move loop. A search that can use labels passes audit,
// and then calls Leave unless it is cut short.
func (p *Policy) Enter(n *Node, audit bool) {
	n.prunable, n.caution = p.guardsAllow(p.preset, n), p.params.Caution*int(bit(n.PV))
	n.skipping, n.audited, n.model.ready, n.surveyed = false, false, false, false
	if p.recorder != nil && audit && p.recorder.reader.preset != Order {
		p.recorder.enter(n, p.records(n))
	}
}

// records reports whether a node gives samples. A learned model is shown the
// principal variation too, so that it serves with prune.pv on or off.
func (p *Policy) records(n *Node) bool {
	if preset := p.recorder.reader.preset; preset != Learned {
		return p.guardsAllow(preset, n)
	}
	return !n.InCheck && n.Depth <= p.params.MaxDepth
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
		n.skipping = p.rules && p.rulesSkipRest(n, index, reducedDepth) ||
			p.model != nil && p.preset == Learned && p.modelSkipsQuiets(n, index)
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
		action = p.rulesJudge(n, c)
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
