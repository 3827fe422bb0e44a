// Package ablation sets each feature's worth to a model beside the time that it takes.
package ablation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// Result lists what the model can do without, from the least worth up.
type Result struct {
	// Decisions names the entries of LogLoss and of each part's Worth.
	Decisions []string `json:"decisions"`
	// LogLoss is the whole model's, on held-out games.
	LogLoss []float64 `json:"log_loss"`
	// Features holds each feature alone, and Questions each call to the game with
	// all the features that need it.
	Features  []Part `json:"features"`
	Questions []Part `json:"questions"`
}

// Part is some features of a model.
type Part struct {
	Name     string   `json:"name"`
	Features []string `json:"features"`
	// Worth is the share by which the log-loss rises when the model is fitted
	// without them.
	Worth []float64 `json:"worth"`
	// NodeNanoseconds and MoveNanoseconds are what that saves at each node and for
	// each move that the model reads. They are 0 for another engine's model.
	NodeNanoseconds float64 `json:"node_ns"`
	MoveNanoseconds float64 `json:"move_ns"`
}

// Run fits the model once whole, and once without each part. Progress counts the fits.
// The game is nil for another engine's samples, whose features cannot be timed.
func Run(
	ctx context.Context, game *games.Game, samples *pruning.Samples, o learn.Options, progress func(done, total int),
) (*Result, error) {
	model, report, err := learn.TrainPruning(ctx, samples, o)
	if err != nil {
		return nil, err
	}
	costs, err := measure(ctx, game, model)
	if err != nil {
		return nil, err
	}
	r := new(Result)
	r.Decisions, r.LogLoss = losses(report)
	for _, feature := range model.Features {
		r.Features = append(r.Features, Part{Name: feature.Name, Features: []string{feature.Name}})
	}
	for _, q := range costs.questions {
		r.Questions = append(r.Questions, Part{Name: q.name, Features: q.features})
	}
	done, total := 1, 1+len(r.Features)+len(r.Questions)
	for _, parts := range [][]Part{r.Features, r.Questions} {
		for i := range parts {
			progress(done, total)
			if err := parts[i].weigh(ctx, samples, o, model, r.LogLoss); err != nil {
				return nil, err
			}
			if err := parts[i].price(model, costs); err != nil {
				return nil, err
			}
			done++
		}
		slices.SortStableFunc(parts, func(a, b Part) int {
			return cmp.Compare(slices.Max(a.Worth), slices.Max(b.Worth))
		})
	}
	progress(total, total)
	return r, nil
}

func losses(report learn.Report) (decisions []string, logLosses []float64) {
	if report.Ordering != nil {
		return []string{string(pruning.OrderingKind)}, []float64{report.Ordering.LogLoss}
	}
	for _, d := range report.Decisions {
		decisions, logLosses = append(decisions, d.Decision), append(logLosses, d.Metrics.LogLoss)
	}
	return decisions, logLosses
}

func (p *Part) weigh(
	ctx context.Context, samples *pruning.Samples, o learn.Options, whole *pruning.Model, wholeLoss []float64,
) error {
	o.Features = nil
	for _, feature := range whole.Features {
		if !slices.Contains(p.Features, feature.Name) {
			o.Features = append(o.Features, feature.Name)
		}
	}
	if o.Features == nil {
		return fmt.Errorf("without %s the model has no feature left to compare it with", p.Name)
	}
	_, report, err := learn.TrainPruning(ctx, samples, o)
	if err != nil {
		return fmt.Errorf("without %s: %w", p.Name, err)
	}
	_, without := losses(report)
	p.Worth = make([]float64, len(without))
	for i, loss := range without {
		if wholeLoss[i] > 0 {
			p.Worth[i] = loss/wholeLoss[i] - 1
		}
	}
	return nil
}

// price adds up the part's tables, and the questions that nothing else needs.
func (p *Part) price(model *pruning.Model, costs costs) error {
	add := func(perNode bool, nanoseconds float64) {
		if perNode {
			p.NodeNanoseconds += nanoseconds
		} else {
			p.MoveNanoseconds += nanoseconds
		}
	}
	layouts, err := model.Layouts()
	for i, layout := range layouts {
		if slices.Contains(p.Features, model.Features[i].Name) {
			add(layout.Stage == pruning.PerNode && !model.Kind.Orders(), costs.table)
		}
	}
	for _, q := range costs.questions {
		if !slices.ContainsFunc(q.features, func(name string) bool { return !slices.Contains(p.Features, name) }) {
			add(q.perNode, q.nanoseconds)
		}
	}
	return err
}
