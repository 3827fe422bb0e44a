package pruning

import (
	"math"
)

// Explain returns how the policy's model sees a move at a node that has been
// entered, whatever the guards say. It returns nil if there is no model, or the
// node is in check or deeper than any model reads. It allocates.
func (p *Policy) Explain(n *Node, c *Candidate) *Explanation {
	if p.model == nil || n.InCheck || n.Depth > maxDepth {
		return nil
	}
	var read reading
	p.model.readNode(&read, n)
	p.model.readStep(&read, n, c.Index)
	p.model.readMove(&read, c)
	p.model.readCandidate(&read, n, c.Move)
	bins := make([]uint8, len(p.model.slots))
	for i, s := range p.model.slots {
		bins[i] = read.bins[s]
	}

	model := p.model.source
	decision, _ := moveDecision(p.preset, n, c.Move)
	limits := &p.limits[n.Depth+n.caution]
	if decision == Prune && limits[Prune] == 0 && limits[Rest] != 0 {
		decision = Rest
	}
	e := &Explanation{Decision: decision}
	if limit := limits[decision]; limit != 0 {
		e.Threshold = probability(int(limit) - laneBias)
	}
	sum := 0
	for i, layout := range p.model.layouts {
		if layout.Stage > decision.LastStage() {
			continue
		}
		weight := int(model.Weights[i][layout.Index(bins)][decision])
		sum += weight
		term := Term{Feature: model.Features[i].Name, Logit: float64(weight) / Scale}
		var inputs []Input
		var theirBins []uint8
		for _, input := range layout.Inputs {
			inputs, theirBins = append(inputs, model.Inputs[input]), append(theirBins, bins[input])
			term.Inputs = append(term.Inputs, model.Inputs[input].Name)
			term.Labels = append(term.Labels, Label(p.model.game, model.Inputs[input], int(bins[input])))
		}
		term.Reading = Reading(p.model.game, inputs, theirBins)
		e.Terms = append(e.Terms, term)
	}
	e.Probability = probability(sum)
	return e
}

func probability(logit int) float64 { return 1 / (1 + math.Exp(-float64(logit)/Scale)) }
