package pruning

import (
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
)

// A table entry packs the weights of all four decisions into one word, so one
// addition serves them all. Each 16-bit lane starts from laneBias, which keeps
// it positive; Model.Check rules out a sum that would spill into its neighbour.
const (
	laneBias = 1 << 15
	emptySum = laneBias * 0x0001_0001_0001_0001
)

func lane(sum uint64, d Decision) uint16 { return uint16(sum >> (16 * d)) }

// compiled is a model laid out for the search.
type compiled struct {
	*reader
	tables  [PerCandidate + 1][]table
	weights []uint64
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

func compile(game *games.Game, preset string, model *Model) (*compiled, error) {
	switch {
	case model.Preset == External:
		return nil, errors.New("the model was trained on another engine's samples; export it, and compile it into that engine")
	case model.Game != game.Name:
		return nil, fmt.Errorf("the model is for %s, not %s", model.Game, game.Name)
	case model.Preset != preset:
		return nil, fmt.Errorf("the model is for the preset %s, not %s", model.Preset, preset)
	}
	if err := model.Check(); err != nil {
		return nil, fmt.Errorf("the model is not sound: %w", err)
	}
	layouts, err := model.Layouts()
	if err != nil {
		return nil, err
	}
	c := &compiled{game: game, source: model, layouts: layouts}
	if c.reader, err = newReader(game, &model.Schema); err != nil {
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
			table{uint32(len(c.weights)), strides[0], strides[1], inputs[0], inputs[1], inputs[2]})
		for _, entry := range model.Weights[i] {
			var packed int64
			for d, weight := range entry {
				packed += int64(weight) << (16 * d)
			}
			c.weights = append(c.weights, uint64(packed))
		}
	}
	return c, nil
}

// sum adds up the tables of one stage.
func (c *compiled) sum(stage Stage, bins *[slots]uint8) (sum uint64) {
	weights, tables := c.weights, c.tables[stage]
	for i := range tables {
		t := &tables[i]
		sum += weights[t.offset+uint32(bins[t.a%slots])*t.strideA+uint32(bins[t.b%slots])*t.strideB+uint32(bins[t.c%slots])]
	}
	return sum
}

// stepSum returns the sum of all that is known before the move itself is.
func (c *compiled) stepSum(n *Node, index int) uint64 {
	to := &n.model
	if !to.ready {
		c.readNode(to, n)
		to.sum = emptySum + c.sum(PerNode, &to.bins)
	}
	c.readStep(to, n, index)
	return to.sum + c.sum(PerStep, &to.bins)
}

func (p *Policy) modelSkipsQuiets(n *Node, index int) bool {
	return lane(p.model.stepSum(n, index), Generate) < p.limits[n.Depth+n.caution][Generate]
}

func (p *Policy) modelJudges(n *Node, c *Candidate) Action {
	model, limits, to := p.model, &p.limits[n.Depth+n.caution], &n.model
	decision, allowed := moveDecision(p.preset, n, c.Move)
	if !allowed || decision == PruneNoisy && limits[decision] == 0 {
		return Search
	}
	sum := model.stepSum(n, c.Index)
	model.readMove(to, c)
	sum += model.sum(PerMove, &to.bins)
	if decision == Prune && lane(sum, Rest) < limits[Rest] {
		return SkipRest
	}
	if limits[decision] == 0 { // The decision is switched off.
		return Search
	}
	model.readCandidate(to, n, c.Move)
	sum += model.sum(PerCandidate, &to.bins)
	if lane(sum, decision) < limits[decision] {
		return Skip
	}
	return Search
}

// moveDecision returns the decision that prunes m, and whether it may.
func moveDecision(preset string, n *Node, m games.Move) (d Decision, allowed bool) {
	switch {
	case preset == Paper:
		return Prune, !n.View.GivesCheck(m)
	case m.IsNoisy():
		return PruneNoisy, true
	}
	return Prune, true
}
