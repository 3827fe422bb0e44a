package blunder

import (
	"cmp"
	"context"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// Scout names the built-in player behind the search features. A model keeps it, so
// that new defaults elsewhere do not change what the model reads.
type Scout struct {
	Preset    string `json:"preset"`
	Evaluator string `json:"evaluator"`
	// Fingerprint finds the evaluator even under another name.
	Fingerprint string `json:"fingerprint"`
}

// defaultScout prefers the evaluator that is not trained, and so stays as it is.
func defaultScout(game *games.Game) Scout {
	evaluation, err := game.Evaluation("formula")
	if err != nil {
		evaluation = game.Evaluators[0]
	}
	return Scout{pruning.Hand, evaluation.Name, evaluation.Fingerprint}
}

// The scout's searches go to fixed depths, whose scores change little with the
// details of pruning. The limit on nodes only stops a rare explosion.
const (
	rootDepth, sideDepth     = 6, 3
	shallowDepth, closeDepth = 2, 4
	// closeMoves is how many of the best moves get a closer look.
	closeMoves = 8
	mostNodes  = 20_000
)

// The looks at a move, from the most fleeting.
const (
	// glance is the evaluation with no reply.
	glance = iota
	// reply and followUp search one and two plies beyond the move.
	reply
	followUp
	// closely is the deepest look that the move got.
	closely
	looks
)

// reading is what the scout saw, with all scores for the mover.
type reading struct {
	// Moves has a score for each look at each legal move, in the order of legalMoves.
	Moves [][looks]games.Score
	// Scores and Best hold the result of each depth of a search of the position.
	Scores [rootDepth]games.Score
	Best   [rootDepth]games.Move
	Nodes  uint64
	// Static is the evaluation, and Passed the score if the mover could pass.
	Static, Passed games.Score
	// Earlier holds the scores one and two plies ago.
	Earlier [2]games.Score
}

// scout reads positions. One thread owns it.
type scout struct {
	searcher  *search.Searcher
	evaluator games.Evaluator
	// iterations holds the result of each depth of the last search.
	iterations []search.Result
}

func (s Scout) open(game *games.Game) (*scout, error) {
	same := func(e games.Evaluation) bool { return e.Fingerprint == s.Fingerprint }
	if at := slices.IndexFunc(game.Evaluators, same); at >= 0 {
		s.Evaluator = game.Evaluators[at].Name
	}
	evaluation, err := game.Evaluation(s.Evaluator)
	if err != nil {
		return nil, err
	}
	opened := &scout{evaluator: evaluation.New()}
	opened.searcher, err = search.New(game, search.Options{
		Preset: s.Preset, Evaluator: s.Evaluator, HashMB: 1,
		OnInfo: func(info search.Info) { opened.iterations = append(opened.iterations, info.Result) },
	})
	return opened, err
}

// search fills in every iteration, even if a mate or the limit ends it early.
func (s *scout) search(ctx context.Context, p games.Position, depth int) search.Result {
	s.iterations = s.iterations[:0]
	result := s.searcher.Search(ctx, p, search.Limits{Depth: depth, Nodes: mostNodes})
	for len(s.iterations) < depth {
		s.iterations = append(s.iterations, result)
	}
	return result
}

// legalMoves does not depend on the order in which the game generates them.
func legalMoves(p games.Position) []games.Move {
	moves := p.Moves(games.All, nil)
	slices.Sort(moves)
	return moves
}

// read looks at the end of a line, where there must be a legal move. It starts
// afresh, so the reading depends on the line alone.
func (s *scout) read(ctx context.Context, line games.Record) (reading, error) {
	if err := s.searcher.NewGame(ctx); err != nil {
		return reading{}, err
	}
	p := line.Final()
	r := reading{Static: s.evaluator.Evaluate(p), Nodes: s.search(ctx, p, rootDepth).Nodes}
	for depth := range rootDepth {
		r.Scores[depth], r.Best[depth] = s.iterations[depth].Score, s.iterations[depth].Move
	}
	r.Moves = s.readMoves(ctx, p, r.Best[rootDepth-1])
	score := r.Scores[rootDepth-1]
	r.Passed, r.Earlier = score, [2]games.Score{score, score}
	if passer, ok := p.(games.NullMover); ok && !p.Status().InCheck {
		if _, passed := passer.MakeNull(); passed {
			r.Passed = -s.search(ctx, p, sideDepth).Score
			passer.UnmakeNull()
		}
	}
	for back := range min(len(r.Earlier), len(line.Moves)) {
		p.Unmake()
		r.Earlier[back] = (2*back - 1) * s.search(ctx, p, sideDepth).Score
	}
	return r, ctx.Err()
}

func (s *scout) readMoves(ctx context.Context, p games.Position, best games.Move) [][looks]games.Score {
	moves := legalMoves(p)
	scores := make([][looks]games.Score, len(moves))
	var open []int
	for i, m := range moves {
		if p.Make(m); p.Outcome().Result != games.Draw {
			last := -s.search(ctx, p, shallowDepth).Score
			scores[i] = [looks]games.Score{-s.evaluator.Evaluate(p), -s.iterations[0].Score, last, last}
			open = append(open, i)
		}
		p.Unmake()
	}
	slices.SortStableFunc(open, func(a, b int) int { return cmp.Compare(scores[b][followUp], scores[a][followUp]) })
	for rank, i := range open {
		// People are drawn to captures, whatever a shallow look says of them.
		if rank < closeMoves || moves[i] == best || moves[i].IsNoisy() && rank < 2*closeMoves {
			p.Make(moves[i])
			scores[i][closely] = -s.search(ctx, p, closeDepth).Score
			p.Unmake()
		}
	}
	return scores
}
