package pruning

import (
	"errors"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
)

// Costs is the time that the parts of a model take, in nanoseconds, with all that
// they read in the processor's cache.
type Costs struct {
	// Table is what one table takes, with the binning of its inputs.
	Table float64
	// Questions holds the calls to the game that the model's inputs need.
	Questions []QuestionCost
}

// QuestionCost is a call to the game, which all the features that need it share.
type QuestionCost struct {
	Name     string
	Features []string
	// PerNode marks a call that is made once for a node, and not for each move.
	PerNode     bool
	Nanoseconds float64
}

// timedNode is a position, set up as the search would have it.
type timedNode struct {
	Node
	quiets Quiets
}

// MeasureCosts times a model on the quiet moves of some positions.
func MeasureCosts(game *games.Game, model *Model, positions []games.Position) (Costs, error) {
	p := &Policy{preset: model.Preset}
	if model.Preset == Order {
		p.preset = Hand
	}
	if err := p.load(game, model); err != nil {
		return Costs{}, err
	}
	nodes, moves := setUpNodes(game, positions)
	if moves == 0 {
		return Costs{}, errors.New("the positions have no quiet move to time")
	}
	var costs Costs
	asking := 0.0
	for i, name := range questionNames {
		q := QuestionCost{Name: name, Features: featuresAsking(model, 1<<i), PerNode: 1<<i == askSurvey}
		if q.Features == nil {
			continue
		}
		total := leastTime(nodes, func(n *timedNode) { n.ask(1 << i) })
		if asking, q.Nanoseconds = asking+total, total/float64(moves); q.PerNode {
			q.Nanoseconds = total / float64(len(nodes))
		}
		costs.Questions = append(costs.Questions, q)
	}
	whole, lookUps := p.timeModel(model, nodes, moves)
	costs.Table = max(whole-asking, 0) / float64(lookUps)
	return costs, nil
}

func setUpNodes(game *games.Game, positions []games.Position) (nodes []*timedNode, moves int) {
	evaluator := game.Evaluators[0].New()
	for _, p := range positions {
		view := NewView(p, evaluator)
		n := &timedNode{Node: Node{View: &view, Side: p.Side(), Depth: 2}}
		if n.quiets.Moves = p.Moves(games.Quiet|games.Drops, nil); len(n.quiets.Moves) > 0 && !p.Status().InCheck {
			nodes, moves = append(nodes, n), moves+len(n.quiets.Moves)
		}
	}
	return nodes, moves
}

func featuresAsking(model *Model, q question) (names []string) {
	for _, feature := range model.Features {
		if slices.ContainsFunc(feature.Inputs, func(input string) bool { return questionsOf(model.Preset, input)&q != 0 }) {
			names = append(names, feature.Name)
		}
	}
	return names
}

func (n *timedNode) ask(q question) {
	switch view := n.View; {
	case q == askSurvey:
		n.surveyed = false
		n.survey()
	case q == askSketch && view.sketcher != nil:
		view.sketcher.Sketch(n.quiets.Moves, n.quiets.sketches[:len(n.quiets.Moves)])
	case q == askInspect && view.inspector != nil:
		for _, m := range n.quiets.Moves {
			view.inspector.Inspect(m)
		}
	case q == askGain && view.estimator != nil:
		for _, m := range n.quiets.Moves {
			view.estimator.Gain(view.position, m)
		}
	}
}

// timeModel returns the time in which the model rates every move, and the number of
// table entries that it reads to do so.
func (p *Policy) timeModel(model *Model, nodes []*timedNode, moves int) (nanoseconds float64, lookUps int) {
	if model.Preset == Order {
		scores := make([]int32, games.MaxMoves)
		return leastTime(nodes, func(n *timedNode) {
			n.surveyed = false
			p.Score(&n.Node, &n.quiets, scores)
		}), moves * orderFeatures
	}
	c := p.model
	perNode := len(c.tables[PerNode])
	return leastTime(nodes, func(n *timedNode) {
		n.surveyed, n.model.ready = false, false
		for i, m := range n.quiets.Moves {
			sum := c.stepSum(&n.Node, i+2)
			c.readMove(&n.model, &Candidate{Move: m})
			c.readCandidate(&n.model, &n.Node, m)
			// Keeping the sum stops the compiler from leaving out the work.
			n.audit.sum = sum + c.sum(PerMove, &n.model.bins) + c.sum(PerCandidate, &n.model.bins)
		}
	}), len(nodes)*perNode + moves*(len(model.Features)-perNode)
}

// leastTime returns the nanoseconds of the quickest of many rounds, which is the one
// that other programs disturbed least.
func leastTime(nodes []*timedNode, work func(*timedNode)) float64 {
	const rounds = 40
	least := time.Hour
	for range rounds {
		start := time.Now()
		for _, n := range nodes {
			work(n)
		}
		least = min(least, time.Since(start))
	}
	return float64(least.Nanoseconds())
}
