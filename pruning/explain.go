package pruning

// Explanation is a model's view of one move.
type Explanation struct {
	// Decision is the one that judges the move alone. Where that is switched off for
	// quiet moves, it is Rest, which judges the move together with the next three.
	Decision Decision
	// Probability is the chance that such a move raises alpha, and Threshold the
	// chance below which it is skipped, or 0 if that decision is switched off.
	// Both include any class weight.
	Probability, Threshold float64
	// Terms add up to the logit of Probability.
	Terms []Term
}

// Term is one feature's share of a logit.
type Term struct {
	Feature string
	// Reading says in words which entry of the feature's table applies.
	Reading string
	Logit   float64
	// Inputs names the feature's inputs, and Labels has the bin of each in words.
	Inputs, Labels []string
}

// Explain returns how the policy's model sees a move at a node that has been
// entered, whatever the guards say. It returns nil if there is no model, or the
// node is in check or deeper than any model reads. It allocates.
func (p *Policy) Explain(n *Node, c *Candidate) *Explanation {
	if p.model == nil || n.InCheck || n.Depth > maxDepth {
		return nil
	}
	decision, _ := p.model.moveDecision(n, c.Move)
	_, rests := p.threshold(n, Rest)
	if _, prunes := p.threshold(n, Prune); decision == Prune && !prunes && rests {
		decision = Rest
	}
	e := &Explanation{Decision: decision, Probability: Probability(p.Logit(n, c, decision))}
	if logit, on := p.threshold(n, decision); on {
		e.Threshold = Probability(logit)
	}
	model, bins := p.model.source, make([]uint8, len(p.model.slots))
	for i, s := range p.model.slots {
		bins[i] = n.model.bins[s]
	}
	for i, layout := range p.model.layouts {
		if entry := layout.Index(bins); layout.Informs(decision) {
			term := model.Term(p.model.game, i, layout, entry, Label)
			term.Logit = float64(model.Weights[i][entry][decision]) / Scale
			e.Terms = append(e.Terms, term)
		}
	}
	return e
}
