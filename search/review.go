package search

import (
	"context"
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// Review shows how players would prune a position, had they met it inside the
// tree and off the principal variation, and whether they would have been right.
type Review struct {
	// Eval is the static evaluation, and Alpha the score to beat.
	Eval, Alpha games.Score
	InCheck     bool
	// Moves holds every legal move, in the order in which the last judge tries them.
	// That includes pointless choices of promotion, which a search seldom generates.
	Moves []MoveReview
}

// MoveReview is one move of a [Review].
type MoveReview struct {
	Move games.Move
	// Score is the move's score by a search without reduction or window. To skip
	// the move is wrong if that exceeds alpha.
	Score games.Score
	// Opinions holds one opinion for each judge.
	Opinions []Opinion
}

// Opinion is what one player makes of a move.
type Opinion struct {
	// Skips reports whether it leaves the move out. Wholesale marks a move that
	// goes with all the remaining quiet moves, and not on its own account.
	Skips, Wholesale bool
	// Explanation is nil unless the player has a model and is not in check.
	Explanation *pruning.Explanation
}

// maxReviewDepth is the deepest node that any preset prunes.
const maxReviewDepth = 12

// Review searches every move of p to the given depth, with alpha at gap above
// the static evaluation, and asks the judges which moves they would skip. All
// judges order the moves with the history of s, and none sees a cut-off. They are
// searchers of the same game that are not in use, and may include s. Previous is the move
// that led to p, or NoMove.
func (s *Searcher) Review(
	ctx context.Context, p games.Position, previous games.Move, depth int, gap games.Score, judges ...*Searcher,
) (Review, error) {
	if depth < 1 || depth > maxReviewDepth {
		return Review{}, fmt.Errorf("a review has a depth of 1 to %d, not %d", maxReviewDepth, depth)
	}
	moves := rootMoves(p, nil)
	if len(moves) == 0 {
		return Review{}, errors.New("the position has no legal move")
	}
	// Inside a tree, earlier iterations have filled the table and the history.
	earlier := s.Search(ctx, p, Limits{Depth: max(1, depth-1), Moves: moves})
	t := s.threads[0]
	t.begin(p, moves)
	t.control, t.rootDepth = &control{done: ctx.Done(), timer: new(timer)}, depth

	stored := entry{eval: noEval}
	if depth > 1 {
		stored.move = earlier.Move
	}
	f := t.describeRoot(stored)
	eval := t.correct(f, t.evaluate())
	review := Review{Eval: eval, Alpha: max(-games.MaxEval, min(eval+gap, games.MaxEval)), InCheck: f.InCheck}
	f.Depth, f.PV, f.Cut, f.Alpha, f.Previous = depth, false, false, review.Alpha, previous
	node := f.Node

	// Each order is taken before the full searches change the history.
	orders := make([][]pruning.Candidate, len(judges))
	shown := t.listCandidates(s)
	for i, judge := range judges {
		judge.prepare()
		orders[i] = t.listCandidates(judge)
		shown = orders[i]
	}
	rows := make(map[games.Move]*MoveReview, len(shown))
	review.Moves = make([]MoveReview, len(shown))
	for i, c := range shown {
		f.Alpha, f.PV = -games.Infinity, true
		review.Moves[i] = MoveReview{Move: c.Move, Score: t.searchMove(f, &c, games.Infinity, true)}
		rows[c.Move] = &review.Moves[i]
		if t.stopped {
			return Review{}, ctx.Err()
		}
	}
	for i, judge := range judges {
		t.askJudge(judge.policy, node, orders[i], rows)
	}
	return review, nil
}

// listCandidates returns all the moves of the root's frame, in a judge's order.
func (t *thread) listCandidates(judge *Searcher) (candidates []pruning.Candidate) {
	defer func() { t.policy, t.ordering = t.searcher.policy, t.searcher.orderingInUse() }()
	t.policy, t.ordering = judge.policy, judge.orderingInUse()
	// While no move has escaped mate, nothing is left out.
	f := t.frame(0)
	f.Best = -games.Infinity
	f.picker.start(f.TableMove)
	t.policy.Enter(&f.Node, false)
	for m := t.nextMove(f, 0); m != games.NoMove; m = t.nextMove(f, 0) {
		c := pruning.Candidate{Move: m, History: t.history.of(f, m)}
		f.picker.describe(&c)
		candidates = append(candidates, c)
	}
	return candidates
}

// askJudge runs a policy through the move loop, and adds its opinions to rows.
func (t *thread) askJudge(
	judge *pruning.Policy, n pruning.Node, candidates []pruning.Candidate, rows map[games.Move]*MoveReview,
) {
	n.Best = -games.Infinity
	judge.Enter(&n, false)
	searched, generated := 0, false
	for i, c := range candidates {
		t.number(&c, n.Depth, i+1, searched)
		if !generated && !c.Move.IsNoisy() && c.Move != n.TableMove {
			generated = true
			judge.SkipQuiets(&n, c.Index, c.ReducedDepth)
		}
		action := judge.Judge(&n, &c)
		row := rows[c.Move]
		row.Opinions = append(row.Opinions, Opinion{
			Skips: action != pruning.Search, Wholesale: action == pruning.SkipRest, Explanation: judge.Explain(&n, &c),
		})
		if action == pruning.Search {
			n.Best = max(n.Best, min(row.Score, n.Alpha))
			searched++
		}
	}
}
