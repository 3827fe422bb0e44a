package pruning

import (
	"fmt"

	"github.com/sentei/sentei/games"
)

// A table entry packs the weights of four decisions into one word, so one addition serves them
// all; further decisions take further words. Each 16-bit lane starts from laneBias, which keeps
// it positive; Model.Check rules out a sum that would spill into its neighbour.
const (
	lanes    = 4
	words    = (Decisions + lanes - 1) / lanes
	laneBias = 1 << 15
	emptySum = laneBias * 0x0001_0001_0001_0001
)

// pack returns one word of a table entry, which has a weight for each decision.
func pack(entry []int16, word int) (packed uint64) {
	for d := word * lanes; d < min(len(entry), (word+1)*lanes); d++ {
		packed += uint64(entry[d]) << (16 * (d % lanes))
	}
	return packed
}

// lane returns a decision's part of the sum of its word.
func lane(sum uint64, d Decision) uint16 { return uint16(sum >> (16 * (d % lanes))) }

// compiled is a model laid out for the search.
type compiled struct {
	*reader
	tables  [PerCandidate + 1][]table
	weights [words][]uint64
	// These serve explanations.
	game    *games.Game
	source  *Model
	layouts []Layout
}

// table finds a feature's entry in compiled.weights.
type table struct {
	offset           uint32
	strideA, strideB uint32
	a, b, c          slot
}

func compile(game *games.Game, model *Model, custom []CustomInput) (*compiled, error) {
	if err := model.Check(); err != nil {
		return nil, fmt.Errorf("the model is not sound: %w", err)
	}
	layouts, err := model.Layouts()
	if err != nil {
		return nil, err
	}
	c := &compiled{game: game, source: model, layouts: layouts}
	if c.reader, err = newReader(game, &model.Schema, custom); err != nil {
		return nil, fmt.Errorf("the model cannot be used: %w", err)
	}
	for i, layout := range layouts {
		// Padding goes first, so that the last input keeps its stride of 1.
		var inputs [MaxCross]slot
		var strides [MaxCross]uint32
		for j, input := range layout.Inputs {
			place := MaxCross - len(layout.Inputs) + j
			inputs[place], strides[place] = c.slots[input], uint32(layout.Strides[j])
		}
		c.tables[layout.Stage] = append(c.tables[layout.Stage],
			table{uint32(len(c.weights[0])), strides[0], strides[1], inputs[0], inputs[1], inputs[2]})
		for _, entry := range model.Weights[i] {
			for word := range words {
				c.weights[word] = append(c.weights[word], pack(entry[:], word))
			}
		}
	}
	return c, nil
}

// sum adds up one word of the tables of one stage.
func (c *compiled) sum(word uint, stage Stage, bins *[slots]uint8) (sum uint64) {
	weights, tables := c.weights[word%words], c.tables[stage]
	for i := range tables {
		t := &tables[i]
		a, b := uint32(bins[t.a%slots]), uint32(bins[t.b%slots])
		sum += weights[t.offset+a*t.strideA+b*t.strideB+uint32(bins[t.c%slots])]
	}
	return sum
}

// stepSum returns the sum of all that is known before the move itself is.
func (c *compiled) stepSum(word uint, n *Node, index int) uint64 {
	to := &n.model
	if !to.ready {
		c.readNode(to, n)
		for w := range uint(words) {
			to.sums[w] = emptySum + c.sum(w, PerNode, &to.bins)
		}
	}
	c.readStep(to, n, index)
	return to.sums[word%words] + c.sum(word, PerStep, &to.bins)
}

// Logit returns the model's log-odds, in units of 1/Scale, that acting on a decision would be wrong.
// The policy has a model, and the node has been entered, is not in check and has a depth of 12 at most.
func (p *Policy) Logit(n *Node, c *Candidate, d Decision) int {
	model, to, word := p.model, &n.model, uint(d/lanes)
	sum := model.stepSum(word, n, c.Index)
	if d.LastStage() >= PerMove {
		model.readMove(to, n, c)
		sum += model.sum(word, PerMove, &to.bins)
	}
	if d.LastStage() >= PerCandidate {
		model.readCandidate(to, n, c)
		sum += model.sum(word, PerCandidate, &to.bins)
	}
	return int(lane(sum, d)) - laneBias
}

// threshold returns the logit below which a decision is acted on at a node, and false if it is off.
func (p *Policy) threshold(n *Node, d Decision) (logit int, on bool) {
	limit := p.limits[n.Depth+n.caution][d]
	return int(limit) - laneBias, limit != 0
}

func (p *Policy) modelSkipsQuiets(n *Node, index int) bool {
	return lane(p.model.stepSum(0, n, index), Generate) < p.limits[n.Depth+n.caution][Generate]
}

// modelJudges makes the decisions about a move, which all lie in the first word, from one sum.
func (p *Policy) modelJudges(n *Node, c *Candidate) Action {
	model, limits, to := p.model, &p.limits[n.Depth+n.caution], &n.model
	decision, allowed := model.moveDecision(n, c.Move)
	if !allowed || decision == PruneNoisy && limits[decision] == 0 {
		return Search
	}
	sum := model.stepSum(0, n, c.Index)
	model.readMove(to, n, c)
	sum += model.sum(0, PerMove, &to.bins)
	if decision == Prune && lane(sum, Rest) < limits[Rest] {
		return SkipRest
	}
	if limits[decision] == 0 { // The decision is switched off.
		return Search
	}
	model.readCandidate(to, n, c)
	sum += model.sum(0, PerCandidate, &to.bins)
	if lane(sum, decision) < limits[decision] {
		return Skip
	}
	return Search
}

// moveDecision returns the decision that prunes m, and whether it may.
func (r *reader) moveDecision(n *Node, m games.Move) (d Decision, allowed bool) {
	switch {
	case r.paper:
		return Prune, !n.View.GivesCheck(m)
	case m.IsNoisy():
		return PruneNoisy, true
	}
	return Prune, true
}
