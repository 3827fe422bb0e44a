package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/explain"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

type reviewRequest struct {
	gameRequest
	// Model is the ID of the opponent that is set against hand, or empty.
	Model string `json:"model"`
	Depth int    `json:"depth"`
	// Gap is how far alpha lies above the static evaluation.
	Gap games.Score `json:"gap"`
}

// reviewView has its scores from the mover's side.
type reviewView struct {
	Eval     *scoreView   `json:"eval"`
	Alpha    *scoreView   `json:"alpha"`
	InCheck  bool         `json:"inCheck"`
	Judges   []string     `json:"judges"`
	Warnings []string     `json:"warnings"`
	Moves    []moveReview `json:"moves"`
}

type moveReview struct {
	moveView
	Score *scoreView `json:"score"`
	// Matters marks a move that beats alpha, so that skipping it is wrong.
	Matters bool `json:"matters"`
	// Skips and Wholesale go by judge.
	Skips     []bool `json:"skips"`
	Wholesale []bool `json:"wholesale"`
	// Probability, Threshold and Terms are the model's. Terms starts with the
	// largest, and is empty where the model has no say.
	Probability float64 `json:"probability"`
	Threshold   float64 `json:"threshold"`
	Terms       []term  `json:"terms"`
}

type term struct {
	Feature string  `json:"feature"`
	Reading string  `json:"reading"`
	Logit   float64 `json:"logit"`
	// Inputs says what each input of the feature means, and its value.
	Inputs []pair `json:"inputs"`
}

func (s *Server) review(ctx context.Context, r reviewRequest) (reviewView, error) {
	if r.Gap < -games.MaxEval || r.Gap > games.MaxEval {
		return reviewView{}, fmt.Errorf("alpha must lie within %d of the evaluation", games.MaxEval)
	}
	game, record, err := s.loadOpen(r.gameRequest)
	if err != nil {
		return reviewView{}, err
	}
	if err := s.searches.take(ctx); err != nil {
		return reviewView{}, err
	}
	defer s.searches.free()

	p, view := record.Final(), reviewView{Warnings: []string{}}
	var judges []*search.Searcher
	for _, id := range []string{pruning.Hand, r.Model} {
		if id == "" {
			continue
		}
		judge, err := s.searcher(game, id)
		if err != nil {
			return view, err
		}
		judges, view.Judges = append(judges, judge), append(view.Judges, judge.Name())
		view.Warnings = append(view.Warnings, judge.Warnings()...)
	}
	// The truth comes from a search that skips nothing, so it favours no judge.
	referee, err := s.searcher(game, pruning.None)
	if err != nil {
		return view, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.options.SearchTime)
	defer cancel()
	review, err := referee.Review(ctx, p, record.LastMove(), r.Depth, r.Gap, judges...)
	if errors.Is(err, context.DeadlineExceeded) {
		return view, fmt.Errorf("a full search to depth %d takes over %v here; choose a lower depth", r.Depth,
			s.options.SearchTime)
	}
	view.Eval, view.Alpha = viewScore(review.Eval, games.First), viewScore(review.Alpha, games.First)
	view.InCheck = review.InCheck
	for _, m := range review.Moves {
		view.Moves = append(view.Moves, viewMoveReview(game, p, m, review.Alpha))
	}
	return view, err
}

func viewMoveReview(game *games.Game, p games.Position, m search.MoveReview, alpha games.Score) moveReview {
	v := moveReview{moveView: viewMove(game, p, m.Move), Score: viewScore(m.Score, games.First),
		Matters: m.Score > alpha, Terms: []term{}}
	for _, opinion := range m.Opinions {
		v.Skips, v.Wholesale = append(v.Skips, opinion.Skips), append(v.Wholesale, opinion.Wholesale)
		if opinion.Explanation == nil {
			continue
		}
		v.Probability, v.Threshold = opinion.Explanation.Probability, opinion.Explanation.Threshold
		for _, t := range opinion.Explanation.Terms {
			v.Terms = append(v.Terms, term{t.Feature, t.Reading, t.Logit, spellInputs(t)})
		}
	}
	slices.SortStableFunc(v.Terms, func(a, b term) int { return cmp.Compare(math.Abs(b.Logit), math.Abs(a.Logit)) })
	return v
}

// spellInputs leaves out the depth, which most features are crossed with and the user has chosen.
func spellInputs(t pruning.Term) (inputs []pair) {
	for i, name := range t.Inputs {
		if meaning := explain.Meaning(name); meaning != explain.Meaning(pruning.DepthInput) || len(t.Inputs) == 1 {
			inputs = append(inputs, pair{cmp.Or(meaning, name), t.Labels[i]})
		}
	}
	return inputs
}
