package pruning

import (
	"math"
	"strings"

	"github.com/sentei/sentei/games"
)

// Explanation is a model's view of one move.
type Explanation struct {
	// Decision is the one that judges the move alone.
	Decision Decision
	// Probability is the chance that the move raises alpha, and Threshold the
	// chance below which it is skipped, or 0 if that decision is switched off.
	// Both include any class weight.
	Probability, Threshold float64
	// Terms add up to the logit of Probability.
	Terms []Term
}

// Term is one feature's share of a logit.
type Term struct {
	Feature string
	// Inputs are the inputs that the feature crosses, and Bins their bins.
	Inputs []Input
	Bins   []uint8
	Logit  float64
}

// Reading says in words which entry of its table the term is.
func (t Term) Reading(game *games.Game) string {
	readings := make([]string, len(t.Inputs))
	for i, input := range t.Inputs {
		readings[i] = strings.ReplaceAll(input.Name, "_", " ") + ": " + input.Label(game, int(t.Bins[i]))
	}
	return strings.Join(readings, " · ")
}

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
	e := &Explanation{Decision: decision}
	if limit := p.limits[n.Depth+n.caution][decision]; limit != 0 {
		e.Threshold = probability(int(limit) - laneBias)
	}
	sum := 0
	for i, layout := range p.model.layouts {
		weight := int(model.Weights[i][layout.Index(bins)][decision])
		sum += weight
		term := Term{Feature: model.Features[i].Name, Logit: float64(weight) / Scale}
		for _, input := range layout.inputs {
			term.Inputs, term.Bins = append(term.Inputs, model.Inputs[input]), append(term.Bins, bins[input])
		}
		e.Terms = append(e.Terms, term)
	}
	e.Probability = probability(sum)
	return e
}

func probability(logit int) float64 { return 1 / (1 + math.Exp(-float64(logit)/Scale)) }
