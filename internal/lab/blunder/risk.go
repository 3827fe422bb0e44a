package blunder

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc/pool"
	"gonum.org/v1/gonum/floats"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// DefaultRating stands in for a rating that is not known.
const DefaultRating = 1500

const (
	reasonsGiven = 5
	// leastPull is the share of the risk that a move must carry to be named.
	leastPull = 0.25
)

// assessor runs a model. One thread owns it.
type assessor struct {
	*Model
	scout     *scout
	committee committee
}

func (m *Model) newAssessor() (*assessor, error) {
	width := choiceWidth
	if stored := m.weights["choice0.1.bias"]; stored != nil {
		width = min(width, stored.Cols)
	}
	a := &assessor{Model: m, committee: newCommittee(width, nil)}
	var err error
	if a.scout, err = m.scout.open(m.game); err != nil {
		return nil, fmt.Errorf("the model's player: %w", err)
	}
	return a, m.weights.Load(a.committee.params())
}

func (a *assessor) assess(ctx context.Context, g Game, ply, rating int) (*analysis.Risk, error) {
	var ratings [2]int
	for side := range ratings {
		ratings[side] = cmp.Or(rating, g.rating(games.Side(side)), g.rating(games.Side(side).Other()), DefaultRating)
	}
	m := g.moment(ply, training.Evals(g.Record), ratings)
	r, err := a.scout.read(ctx, m.line)
	if err != nil {
		return nil, err
	}
	return a.riskOf(m, r), nil
}

func (a *assessor) riskOf(m moment, r reading) *analysis.Risk {
	v := newView(m, r)
	row := v.row(a.features)
	pulls := a.committee.complete(row, v.menu())
	risk := &analysis.Risk{Rating: int(m.rating), Reasons: []analysis.Reason{}}
	if len(v.moves) == 1 {
		return risk // A forced move cannot be an error.
	}
	regression := &a.regressions[int(oneIf(!math.IsNaN(m.eval(0))))]
	risk.Probability, risk.Reasons = sigmoid(regression.logit(row)), a.reasons(regression, row)
	if at := slices.Index(pulls, slices.Max(pulls)); at >= 0 && pulls[at] >= leastPull*floats.Sum(pulls) &&
		v.drop(at, closely) >= a.Drop {
		risk.Trap = analysis.Notate(v.position, v.moves[at])
	}
	return risk
}

// reasons returns the terms that count most. Those of the choice model say much
// the same, so they are one reason, under the name of the first.
func (m *Model) reasons(regression *additive, row []float32) []analysis.Reason {
	reasons, choice := []analysis.Reason{}, -1
	for _, t := range regression.terms {
		f, value := m.features[t.column], row[t.column]
		switch {
		case missing(value):
			continue
		case f.read == nil && choice >= 0:
			reasons[choice].Logit += t.at(value)
			continue
		case f.read == nil:
			choice = len(reasons)
		}
		reasons = append(reasons, analysis.Reason{Feature: f.name, Value: f.text(value), Logit: t.at(value)})
	}
	slices.SortStableFunc(reasons, func(a, b analysis.Reason) int {
		return cmp.Compare(math.Abs(b.Logit), math.Abs(a.Logit))
	})
	return slices.Clone(reasons[:min(reasonsGiven, len(reasons))])
}

// Next returns the risk of the move that follows a line, for a rating. There must
// be a legal move. The rating is as in Risks.
func (m *Model) Next(ctx context.Context, line games.Record, rating int) (*analysis.Risk, error) {
	a, err := m.newAssessor()
	if err != nil {
		return nil, err
	}
	return a.assess(ctx, Game{Record: line}, len(line.Moves), rating)
}

// Risks returns the risk before each move of a game, up to any null move. A rating
// of 0 takes each player's own, or else the opponent's, or else DefaultRating.
func (m *Model) Risks(ctx context.Context, g Game, rating, jobs int) ([]*analysis.Risk, error) {
	risks := make([]*analysis.Risk, len(training.Played(g.Record)))
	var next atomic.Int64
	workers := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for range min(max(jobs, 1), len(risks)) {
		workers.Go(func(ctx context.Context) error {
			a, err := m.newAssessor()
			for ply := int(next.Add(1)) - 1; err == nil && ply < len(risks); ply = int(next.Add(1)) - 1 {
				risks[ply], err = a.assess(ctx, g, ply, rating)
			}
			return err
		})
	}
	return risks, workers.Wait()
}
