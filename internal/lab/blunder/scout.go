package blunder

import (
	"cmp"
	"context"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// Scout names the built-in player behind the search features. A model keeps it, so that new defaults
// elsewhere do not change what the model reads. A later network of the same name changes it a little.
type Scout struct {
	Preset    string `json:"preset"`
	Evaluator string `json:"evaluator"`
	// Fingerprint finds the evaluator even under another name.
	Fingerprint string `json:"fingerprint"`
	// Further is added to rootDepth, sideDepth and closeDepth.
	Further int `json:"further_plies"`
	// Pawn, unless zero, is the score that the features take for 100.
	Pawn games.Score `json:"pawn"`
}

func newScout(game *games.Game, depth int) Scout {
	e := game.Evaluators[0]
	return Scout{pruning.Hand, e.Name, e.Fingerprint, depth - rootDepth, e.Pawn}
}

// The scout's searches go to fixed depths, whose scores change little with the
// details of pruning. The limit on nodes only stops a rare explosion, and grows with the depth.
const (
	rootDepth, sideDepth     = 6, 3
	shallowDepth, closeDepth = 2, 4
	// closeMoves is how many of the best moves get a closer look.
	closeMoves                = 8
	mostNodes, mostScoutDepth = 20_000, 20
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
	// Scores and Best hold the result of the first depths of a search of the position, and of its last.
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
	searcher      *search.Searcher
	evaluator     games.Evaluator
	further, pawn int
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
	opened := &scout{evaluator: evaluation.New(), further: s.Further, pawn: s.Pawn}
	opened.searcher, err = search.New(game, search.Options{
		Preset: s.Preset, Evaluator: s.Evaluator, HashMB: 1,
		OnInfo: func(info search.Info) { opened.note(info.Result) },
	})
	return opened, err
}

func (s *scout) note(r search.Result) search.Result {
	r.Score = analysis.InChess(r.Score, s.pawn)
	s.iterations = append(s.iterations, r)
	return r
}

func (s *scout) evaluate(p games.Position) games.Score {
	return analysis.InChess(s.evaluator.Evaluate(p), s.pawn)
}

// search fills in every iteration, even if a mate or the limit ends it early.
func (s *scout) search(ctx context.Context, p games.Position, depth int) search.Result {
	s.iterations = s.iterations[:0]
	result := s.note(s.searcher.Search(ctx, p, search.Limits{Depth: depth, Nodes: mostNodes << (s.further / 2)}))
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
	last := s.search(ctx, p, rootDepth+s.further)
	r := reading{Static: s.evaluate(p), Nodes: last.Nodes}
	s.iterations[rootDepth-1] = last
	for depth := range rootDepth {
		r.Scores[depth], r.Best[depth] = s.iterations[depth].Score, s.iterations[depth].Move
	}
	r.Moves = s.readMoves(ctx, p, last.Move)
	r.Passed, r.Earlier = last.Score, [2]games.Score{last.Score, last.Score}
	if passer, ok := p.(games.NullMover); ok && !p.Status().InCheck {
		if _, passed := passer.MakeNull(); passed {
			r.Passed = -s.search(ctx, p, sideDepth+s.further).Score
			passer.UnmakeNull()
		}
	}
	for back := range min(len(r.Earlier), len(line.Moves)) {
		p.Unmake()
		r.Earlier[back] = (2*back - 1) * s.search(ctx, p, sideDepth+s.further).Score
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
			scores[i] = [looks]games.Score{-s.evaluate(p), -s.iterations[0].Score, last, last}
			open = append(open, i)
		}
		p.Unmake()
	}
	slices.SortStableFunc(open, func(a, b int) int { return cmp.Compare(scores[b][followUp], scores[a][followUp]) })
	for rank, i := range open {
		// People are drawn to captures, whatever a shallow look says of them.
		if rank < closeMoves || moves[i] == best || moves[i].IsNoisy() && rank < 2*closeMoves {
			p.Make(moves[i])
			scores[i][closely] = -s.search(ctx, p, closeDepth+s.further).Score
			p.Unmake()
		}
	}
	return scores
}
