package ablation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// costs is the time that the parts of a model take, in nanoseconds, with all that
// they read in the processor's cache.
type costs struct {
	// table is what one table takes, with the binning of its inputs.
	table float64
	// questions holds the calls to the game that the model's inputs need.
	questions []questionCost
}

// questionCost is a call to the game, which all the features that need it share.
type questionCost struct {
	name     string
	features []string
	// perNode marks a call that is made once for a node, and not for each move.
	perNode     bool
	nanoseconds float64
}

// questionNames is in the order of the bits of pruning.Questions.
var questionNames = [...]string{"survey", "inspect", "gain", "sketch"}

// timedPositions is enough for a mean, and few enough to stay in the cache.
const timedPositions = 32

// timedNode is a position, set up as the search would have it.
type timedNode struct {
	pruning.Node
	quiets   ordering.Quiets
	sketches []games.Sketch
}

// measure times a model on the quiet moves of some positions. Another engine's has no game, and no costs.
func measure(ctx context.Context, game *games.Game, model *pruning.Model) (c costs, err error) {
	if game == nil {
		return c, nil
	}
	nodes, moves, err := setUpNodes(ctx, game)
	if err != nil {
		return c, err
	}
	asking := 0.0
	for i, name := range questionNames {
		q := questionCost{name: name, features: featuresAsking(model, 1<<i), perNode: 1<<i == pruning.AskSurvey}
		if q.features == nil {
			continue
		}
		total := leastTime(nodes, func(n *timedNode) { n.ask(1 << i) })
		if asking, q.nanoseconds = asking+total, total/float64(moves); q.perNode {
			q.nanoseconds = total / float64(len(nodes))
		}
		c.questions = append(c.questions, q)
	}
	whole, lookUps, err := timeModel(game, model, nodes, moves)
	c.table = max(whole-asking, 0) / float64(lookUps)
	return c, err
}

func setUpNodes(ctx context.Context, game *games.Game) (nodes []*timedNode, moves int, err error) {
	lines, err := bench.Positions(ctx, game, bench.PositionOptions{Count: timedPositions})
	evaluator := game.Evaluators[0].New()
	for _, line := range lines {
		p := line.Final()
		view, quiets := pruning.NewView(p, evaluator), p.Moves(games.Quiet|games.Drops, nil)
		if len(quiets) > 0 && !p.Status().InCheck {
			nodes, moves = append(nodes, &timedNode{
				pruning.Node{View: &view, Side: p.Side(), Depth: 2},
				ordering.Quiets{Moves: quiets}, make([]games.Sketch, len(quiets)),
			}), moves+len(quiets)
		}
	}
	if err == nil && moves == 0 {
		err = errors.New("the positions have no quiet move to time")
	}
	return nodes, moves, err
}

func featuresAsking(model *pruning.Model, q pruning.Questions) (names []string) {
	for _, feature := range model.Features {
		if slices.ContainsFunc(feature.Inputs, func(input string) bool { return ordering.QuestionsOf(input)&q != 0 }) {
			names = append(names, feature.Name)
		}
	}
	return names
}

func (n *timedNode) ask(q pruning.Questions) {
	switch view := n.View; {
	case q == pruning.AskSurvey && view.Inspector != nil:
		view.Inspector.Survey()
	case q == pruning.AskSketch && view.Sketcher != nil:
		view.Sketcher.Sketch(n.quiets.Moves, n.sketches)
	case q == pruning.AskInspect && view.Inspector != nil:
		for _, m := range n.quiets.Moves {
			view.Inspector.Inspect(m)
		}
	case q == pruning.AskGain && view.Estimator != nil:
		for _, m := range n.quiets.Moves {
			view.Estimator.Gain(view.Position, m)
		}
	}
}

// timeModel returns the nanoseconds in which the model rates every move, and the number of
// table entries that it reads to do so.
func timeModel(game *games.Game, model *pruning.Model, nodes []*timedNode, moves int) (float64, int, error) {
	policy, _, err := pruning.NewPolicy(game, model.Kind.Preset(), model, nil, nil)
	if err != nil {
		return 0, 0, err
	}
	if model.Kind.Orders() {
		order, err := ordering.New(game, model)
		if err != nil {
			return 0, 0, err
		}
		keys := make([]int32, games.MaxMoves)
		return leastTime(nodes, func(n *timedNode) {
			policy.Enter(&n.Node, false)
			order.Score(&n.Node, &n.quiets, keys)
		}), moves * len(ordering.Schema(game).Features), nil
	}
	layouts, err := model.Layouts()
	perMove := len(slices.DeleteFunc(layouts, func(l pruning.Layout) bool { return l.Stage == pruning.PerNode }))
	return leastTime(nodes, func(n *timedNode) {
		policy.Enter(&n.Node, false)
		for i, m := range n.quiets.Moves {
			policy.Logit(&n.Node, &pruning.Candidate{Move: m, Index: i + 2}, pruning.Prune)
		}
	}), len(nodes)*(len(model.Features)-perMove) + moves*perMove, err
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
