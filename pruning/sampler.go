package pruning

import (
	"fmt"
	"math/rand/v2"
)

// auditGrowthDepth is the depth beyond which the share of audited nodes grows no more.
const auditGrowthDepth = 6

// Sampler is the part that all recorders share: it draws the nodes to audit, and keeps the samples.
type Sampler struct {
	// share is that of the nodes audited at depth 1, out of 2³².
	share   uint64
	random  rand.PCG
	game    uint32
	samples *Samples
}

// NewSampler returns a sampler that audits a share of the nodes at depth 1, and more above.
func NewSampler(schema Schema, audit float64) (Sampler, error) {
	if !(audit > 0 && audit <= 1) {
		return Sampler{}, fmt.Errorf("the share of nodes to audit is %g, not above 0 and at most 1", audit)
	}
	return Sampler{share: uint64(audit * (1 << 32)), samples: &Samples{Schema: schema}}, nil
}

// Begin numbers the game of the searches that follow, and seeds their audits.
func (s *Sampler) Begin(game uint32, seed uint64) {
	s.game = game
	s.random.Seed(seed, uint64(game))
}

// Draws reports whether chance picks a node for an audit.
func (s *Sampler) Draws(n *Node) bool {
	return !n.InCheck && n.Depth <= maxDepth && s.random.Uint64()>>32 < s.share*uint64(min(n.Depth, auditGrowthDepth))
}

// Add keeps a sample, as one of the present game.
func (s *Sampler) Add(sample Sample) {
	sample.Game = s.game
	s.samples.Add(sample)
}

// Take returns the samples gathered since the last call.
func (s *Sampler) Take() *Samples {
	taken := s.samples
	s.samples = &Samples{Schema: taken.Schema}
	return taken
}
