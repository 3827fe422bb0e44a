package algorithms

import (
	"context"
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// method searches a position to a depth. It gives up beyond so many nodes.
type method struct {
	name   string
	exact  bool
	search func(ctx context.Context, p games.Position, depth int, most uint64) (search.Result, error)
}

// tableMegabytes is ample for the trees that minimax can be compared on.
const tableMegabytes = 4

// refinement is a step of the built-in search, with the switches that it turns on.
type refinement struct {
	name     string
	exact    bool
	switches []string
}

func refinements() []refinement {
	return []refinement{
		{"+ iterative deepening", true, nil},
		{"+ transposition table", true, []string{"table"}},
		{"+ killer moves", true, []string{"order.killers"}},
		{"+ history", true, []string{"order.history", "order.continuation"}},
		{"+ exchange ordering", true, []string{"order.exchange"}},
		{"+ principal-variation search", true, []string{"pvs"}},
		{"+ aspiration windows", true, []string{"aspiration"}},
		{"+ internal deepening, mate distance", true, []string{"deepening", "mate_distance"}},
		{"+ quiescence search", false, []string{"quiescence"}},
		{"+ check extension", false, []string{"extension"}},
		{"+ null move", false, []string{"null"}},
		{"+ late-move reductions", false, []string{"reduction"}},
	}
}

func methods(game *games.Game, evaluation games.Evaluation) ([]method, error) {
	textbook := func(name string, run func(w *walk, depth int) games.Score) method {
		return method{name, true, func(
			ctx context.Context, p games.Position, depth int, most uint64,
		) (search.Result, error) {
			w := &walk{ctx: ctx, game: game, position: p.Clone(), evaluator: evaluation.New(), most: most}
			stop := cputime.Start()
			score := run(w, depth)
			return search.Result{Move: w.best, Score: score, Nodes: w.nodes, Elapsed: stop()}, ctx.Err()
		}}
	}
	alphaBeta := func(w *walk, depth int) games.Score { return w.alphaBeta(-games.Infinity, games.Infinity, depth, 0) }
	all := []method{
		textbook("minimax", func(w *walk, depth int) games.Score { return w.minimax(depth, 0) }),
		textbook("negamax", func(w *walk, depth int) games.Score { return w.negamax(depth, 0) }),
		textbook("alpha-beta", alphaBeta),
		textbook("+ captures first", func(w *walk, depth int) games.Score {
			w.ordered = true
			return alphaBeta(w, depth)
		}),
	}
	var searcher *search.Searcher
	builtIn := func(name string, exact bool, preset string, params map[string]int) {
		options := search.Options{
			Preset: preset, Evaluator: evaluation.Name, HashMB: tableMegabytes, Params: maps.Clone(params),
		}
		all = append(all, method{name, exact, func(
			ctx context.Context, p games.Position, depth int, most uint64,
		) (search.Result, error) {
			var err error
			// A row starts at depth 1, and lets go of the table of the row before.
			if depth == 1 {
				searcher, err = search.New(game, options)
			}
			if err == nil {
				err = searcher.NewGame(ctx)
			}
			if err != nil {
				return search.Result{}, err
			}
			return searcher.Play(ctx, search.Turn{
				Position: p, Limits: search.Limits{Depth: depth, Nodes: most + 1, CPUClock: true},
			})
		}})
	}

	parameters, err := search.Parameters(game, pruning.None)
	if err != nil {
		return nil, err
	}
	params := search.Exact()
	set := func(r refinement, value int) {
		for _, parameter := range parameters {
			if slices.Contains(r.switches, parameter.Name) {
				params[parameter.Name] = value
			}
		}
	}
	for _, r := range refinements() {
		set(r, 0)
	}
	for _, r := range refinements() {
		set(r, 1)
		builtIn(r.name, r.exact, pruning.None, params)
	}
	for _, preset := range pruning.Presets() {
		if _, shipped := game.Models[preset]; shipped || pruning.KindOf(preset) == "" {
			builtIn("preset "+preset, false, preset, nil)
		}
	}
	return all, nil
}
