package pruning

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sentei/sentei/games"
)

const (
	// thinningIndex is the run of moves after which thinning grows by a step.
	thinningIndex = 24
)

// RestHorizon is the number of quiet moves, from the present one, that decide
// whether it was wrong to skip the rest. What the whole tail of a sorted list
// holds is no guide, since a longer tail also costs more to search.
const RestHorizon = 4

// RecorderOptions says what a recorder samples. The zero value works.
type RecorderOptions struct {
	// Kind is the kind of model that the samples are for: LearnedKind, the default,
	// PaperKind or OrderingKind. The search that is recorded may use any preset.
	Kind Kind
	// Audit is the share of nodes audited at depth 1, by default 0.023, or for an ordering
	// 0.08 of those that generate quiet moves. It grows in proportion to the depth, up to six times.
	Audit float64
	// KeepOneIn thins out the moves that could be skipped, by default to one in
	// 8, and further late in a long move list. Weights make up for it.
	KeepOneIn int
}

// Recorder labels decisions by auditing nodes. At an audited node every move is
// searched, but one that the policy would have skipped gives only its label. So
// the tree stays the policy's own, and the samples need no propensity weights.
type Recorder struct {
	Sampler
	reader    *reader
	rules     *loneRules
	keepOneIn int

	pending []pendingSample
	bins    []uint8
	// clock is the search's node count at the last label, less auditNodes: those
	// spent on labels alone, which are no part of the cost of a move above them.
	clock, auditNodes uint64
}

// pendingSample waits for the end of its node, when its label is known.
type pendingSample struct {
	bins     [slots]uint8
	move     games.Move
	index    int
	decision Decision
	positive bool
	rules    Rules
	cost     Cost
	// start is the recorder's clock before the move was searched.
	start uint64
}

// Fingerprint identifies the scales that a model's inputs are measured in.
func Fingerprint(evaluation games.Evaluation) string {
	return fmt.Sprintf("%s/history-%d", evaluation.Fingerprint, HistoryLimit)
}

// Record makes the policy audit nodes, from a single thread, and returns the recorder that
// gathers the samples. Their schema is the one given, with the inputs and features of its kind.
func (p *Policy) Record(game *games.Game, schema Schema, o RecorderOptions) (_ *Recorder, err error) {
	r := &Recorder{keepOneIn: cmp.Or(o.KeepOneIn, 8)}
	switch kind := schema.Kind; {
	case kind != LearnedKind && kind != PaperKind:
		return nil, fmt.Errorf("samples are for the preset %s or %s, or for an ordering, not %q", Learned, Paper, kind)
	case r.keepOneIn < 1 || r.keepOneIn > math.MaxUint8:
		return nil, fmt.Errorf("keeping one sample in %d is outside the range of 1 to %d", r.keepOneIn, math.MaxUint8)
	}
	schema.Features = declaredFeatures(schema.Kind, p.extension.Inputs)
	for _, input := range declaredInputs(game, schema.Kind, p.extension.Inputs) {
		schema.Inputs = append(schema.Inputs, input.Input)
	}
	if r.Sampler, err = NewSampler(schema, cmp.Or(o.Audit, 0.023)); err != nil {
		return nil, err
	}
	if r.reader, err = newReader(game, &schema, p.extension.Inputs); err != nil {
		return nil, err
	}
	if r.rules, err = newLoneRules(game); err != nil {
		return nil, err
	}
	r.bins, p.recorder = make([]uint8, len(schema.Inputs)), r
	return r, nil
}

// Begin also drops what a search that was cut short has left without a label.
func (r *Recorder) Begin(game uint32, seed uint64) {
	r.Sampler.Begin(game, seed)
	r.pending = r.pending[:0]
}

func (r *Recorder) enter(n *Node, v *params) {
	g := v.guards(r.samples.Schema.Kind)
	// A learned model is shown the principal variation too, so that it serves with prune.pv on or off.
	if g.atPV = !r.reader.paper; !g.allow(n) || !r.Draws(n) {
		return
	}
	n.audited, n.firstPending = true, len(r.pending)
	r.reader.readNode(&n.audit, n)
}

func (r *Recorder) generation(n *Node, index int) {
	if !r.reader.paper {
		r.reader.readStep(&n.audit, n, index)
		r.pending = append(r.pending, pendingSample{bins: n.audit.bins, decision: Generate})
	}
}

func (r *Recorder) candidate(n *Node, c *Candidate) {
	decision, allowed := r.reader.moveDecision(n, c.Move)
	if !allowed {
		return
	}
	r.reader.readStep(&n.audit, n, c.Index)
	r.reader.readMove(&n.audit, n, c)
	r.reader.readCandidate(&n.audit, n, c)
	sample := pendingSample{
		bins: n.audit.bins, move: c.Move, index: c.Index, decision: decision,
		rules: r.rules.skipping(n, c), start: r.clock,
	}
	r.pending = append(r.pending, sample)
	if decision == Prune && !r.reader.paper {
		sample.decision, sample.rules = Rest, 0
		r.pending = append(r.pending, sample)
	}
}

// charge gives a move's sample its cost. Every move of an audited node gets a
// label, so the clock stood at the end of the previous one when this one began.
func (r *Recorder) charge(n *Node, m games.Move, action Action, nodes uint64) {
	now := nodes - r.auditNodes
	for i := len(r.pending) - 1; i >= n.firstPending && r.pending[i].move == m; i-- {
		if sample := &r.pending[i]; sample.decision != Rest {
			sample.cost = CostOf(now - sample.start)
		}
	}
	if action == Audit {
		r.auditNodes += now - r.clock
	} else {
		r.clock = now
	}
}

func (r *Recorder) label(n *Node, m games.Move, raisedAlpha bool) {
	if !raisedAlpha {
		return
	}
	reach := RestHorizon
	for i := len(r.pending) - 1; i >= n.firstPending; i-- {
		switch sample := &r.pending[i]; {
		case sample.decision == Generate:
			sample.positive = sample.positive || !m.IsNoisy()
		case sample.decision == Rest && !m.IsNoisy():
			sample.positive, reach = sample.positive || reach > 0, reach-1
		case sample.move == m:
			sample.positive = true
		}
	}
}

func (r *Recorder) leave(n *Node) {
	for i := n.firstPending; i < len(r.pending); i++ {
		r.keep(&r.pending[i])
	}
	r.pending = r.pending[:n.firstPending]
}

func (r *Recorder) keep(pending *pendingSample) {
	weight := 1
	if !pending.positive && pending.decision != Generate && r.keepOneIn > 1 {
		weight = min(r.keepOneIn*(1+pending.index/thinningIndex), math.MaxUint8)
		if r.random.Uint64()%uint64(weight) != 0 {
			return
		}
	}
	for i, input := range r.samples.Schema.Inputs {
		r.bins[i] = pending.bins[r.reader.slots[i]] * bit(input.Stage <= pending.decision.LastStage())
	}
	r.Add(Sample{
		Decision: pending.decision, Positive: pending.positive, Weight: uint8(weight), Bins: r.bins,
		Cost: pending.cost, Rules: pending.rules,
	})
}
