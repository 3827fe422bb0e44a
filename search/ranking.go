package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// RankedMove is a quiet move or a drop, with the probability that an ordering gives it.
type RankedMove struct {
	Move        games.Move
	Probability float64
}

// rankingDepth is the depth left at the node that RankQuiets imagines.
const rankingDepth = 4

// RankQuiets returns the learned ordering of the quiet moves and drops of p, likeliest
// first, with alpha at the static evaluation. Previous is the move that led to p, or
// NoMove. It returns nil in check, and for a player that has no ordering.
func (s *Searcher) RankQuiets(p games.Position, previous games.Move) []RankedMove {
	s.prepare()
	t := s.threads[0]
	t.begin(p, nil)
	f := t.describeRoot(entry{eval: noEval})
	f.Depth, f.Alpha, f.Previous = rankingDepth, f.Eval, previous
	t.policy.Enter(&f.Node, false)
	moves := f.picker.generate(t.position, games.Quiet|games.Drops)
	if t.ordering == nil || f.InCheck || len(moves) == 0 {
		return nil
	}
	t.ordering.Score(&f.Node, t.describeQuiets(f, moves), f.picker.keys[:])

	// An ordering is trained as a softmax over a node's moves.
	ranked, sum := make([]RankedMove, len(moves)), 0.0
	for i, m := range moves {
		ranked[i] = RankedMove{m, math.Exp(float64(f.picker.keys[i]>>indexBits) / pruning.Scale)}
		sum += ranked[i].Probability
	}
	for i := range ranked {
		ranked[i].Probability /= sum
	}
	slices.SortStableFunc(ranked, func(a, b RankedMove) int { return cmp.Compare(b.Probability, a.Probability) })
	return ranked
}
