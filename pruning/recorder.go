package pruning

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
)

const (
	auditGrowthDepth = 6
	// thinningIndex is the run of moves after which thinning grows by a step.
	thinningIndex = 24
	// restHorizon is the number of quiet moves, from the present one, that decide
	// whether it was wrong to skip the rest. What the whole tail of a sorted list
	// holds is no guide, since a longer tail also costs more to search.
	restHorizon = 4
)

// RecorderOptions says what a recorder samples. The zero value works.
type RecorderOptions struct {
	// Preset is the preset whose model the samples are for: Learned, the
	// default, Paper or Order. The search that is recorded may use any preset.
	Preset string
	// Audit is the share of nodes audited at depth 1, by default 0.023, or for
	// Order 0.08 of those that generate quiet moves. It
	// grows in proportion to the depth, up to six times.
	Audit float64
	// KeepOneIn thins out the moves that could be skipped, by default to one in
	// 8, and further late in a long move list. Weights make up for it.
	KeepOneIn int
}

// Recorder labels decisions by auditing nodes. At an audited node every move is
// searched, but one that the policy would have skipped gives only its label. So
// the tree stays the policy's own, and the samples need no propensity weights.
type Recorder struct {
	reader    *reader
	rules     *loneRules
	audit     uint64
	keepOneIn int

	random  rand.PCG
	game    uint32
	pending []pendingSample
	samples *Samples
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

// Record makes the policy audit nodes, from a single thread, and returns the
// recorder that gathers the samples.
func (p *Policy) Record(game *games.Game, evaluation games.Evaluation, options RecorderOptions) (*Recorder, error) {
	preset := cmp.Or(options.Preset, Learned)
	if preset == Order {
		options.Audit = cmp.Or(options.Audit, 0.08)
	}
	audit, keepOneIn := cmp.Or(options.Audit, 0.023), cmp.Or(options.KeepOneIn, 8)
	switch {
	case preset != Learned && preset != Paper && preset != Order:
		return nil, fmt.Errorf("samples are for the preset %s, %s or %s, not %q", Learned, Paper, Order, preset)
	case !(audit > 0 && audit <= 1):
		return nil, fmt.Errorf("the share of nodes to audit is %g, not above 0 and at most 1", audit)
	case keepOneIn < 1 || keepOneIn > math.MaxUint8:
		return nil, fmt.Errorf("keeping one sample in %d is outside the range of 1 to %d", keepOneIn, math.MaxUint8)
	}
	schema, reader, err := p.recordedSchema(game, preset)
	if err != nil {
		return nil, err
	}
	schema.Evaluator, schema.Fingerprint = evaluation.Name, Fingerprint(evaluation)
	rules, err := newLoneRules(game)
	if err != nil {
		return nil, err
	}
	p.recorder = &Recorder{
		reader: reader, rules: rules, audit: uint64(audit * (1 << 32)), keepOneIn: keepOneIn,
		samples: &Samples{Schema: schema}, bins: make([]uint8, len(schema.Inputs)),
	}
	return p.recorder, nil
}

func (p *Policy) recordedSchema(game *games.Game, preset string) (schema Schema, r *reader, err error) {
	schema = Schema{Game: game.Name, Preset: preset}
	if preset == Order {
		r, err = newReader(game, &schema)
		return orderSchema(game), r, err
	}
	schema.Features = declaredFeatures(preset)
	for _, input := range declaredInputs(game, preset) {
		schema.Inputs = append(schema.Inputs, input.Input)
	}
	if p.Prepare(); p.orders && preset == Learned {
		if schema.Ordering, err = p.scorer.source.MarshalBinary(); err != nil {
			return schema, nil, err
		}
	}
	r, err = newReader(game, &schema)
	return schema, r, err
}

// Begin numbers the game of the searches that follow, and seeds their audits.
func (r *Recorder) Begin(game uint32, seed uint64) {
	r.game, r.pending = game, r.pending[:0]
	r.random.Seed(seed, uint64(game))
}

// Take returns the samples gathered since the last call.
func (r *Recorder) Take() *Samples {
	taken := r.samples
	r.samples = &Samples{Schema: taken.Schema}
	return taken
}

// draws reports whether chance picks a node for an audit.
func (r *Recorder) draws(n *Node) bool {
	return r.random.Uint64()>>32 < r.audit*uint64(min(n.Depth, auditGrowthDepth))
}

func (r *Recorder) enter(n *Node, allowed bool) {
	if !allowed || !r.draws(n) {
		return
	}
	n.audited, n.firstPending = true, len(r.pending)
	r.reader.readNode(&n.audit, n)
}

func (r *Recorder) generation(n *Node, index int) {
	if r.reader.preset == Learned {
		r.reader.readStep(&n.audit, n, index)
		r.pending = append(r.pending, pendingSample{bins: n.audit.bins, decision: Generate})
	}
}

func (r *Recorder) candidate(n *Node, c *Candidate) {
	decision, allowed := moveDecision(r.reader.preset, n, c.Move)
	if !allowed {
		return
	}
	r.reader.readStep(&n.audit, n, c.Index)
	r.reader.readMove(&n.audit, c)
	r.reader.readCandidate(&n.audit, n, c.Move)
	sample := pendingSample{
		bins: n.audit.bins, move: c.Move, index: c.Index, decision: decision,
		rules: r.rules.skipping(n, c), start: r.clock,
	}
	r.pending = append(r.pending, sample)
	if decision == Prune && r.reader.preset == Learned {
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
	reach := restHorizon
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
	r.samples.Add(Sample{
		Game: r.game, Decision: pending.decision, Positive: pending.positive, Weight: uint8(weight), Bins: r.bins,
		Cost: pending.cost, Rules: pending.rules,
	})
}
