package learn

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentei/sentei/pruning"
)

// Measure reports how a model does on all of some samples, at its own thresholds.
func Measure(ctx context.Context, model *pruning.Model, samples *pruning.Samples) (Report, error) {
	theirs := &samples.Schema
	if model.Game != theirs.Game || model.Preset != theirs.Preset {
		return Report{}, fmt.Errorf("the model is for %s in %s, and the samples for %s in %s", model.Preset, model.Game, theirs.Preset, theirs.Game)
	}
	for _, input := range model.Inputs {
		if !slices.ContainsFunc(theirs.Inputs, func(other pruning.Input) bool { return reflect.DeepEqual(input, other) }) {
			return Report{}, fmt.Errorf("the samples lack the input %q, or have other bins for it", input.Name)
		}
	}
	// With the samples' inputs, the model's layouts fit their bins.
	fitted := *model
	fitted.Inputs = theirs.Inputs
	t := &trainer{samples: samples, model: &fitted, depthAt: depthInput(theirs), split: splitGames(samples, 0, 0)}
	var err error
	if t.layouts, err = fitted.Layouts(); err != nil {
		return Report{}, err
	}
	if t.counts, err = countSamples(samples); err != nil {
		return Report{}, err
	}
	for _, game := range t.split.training {
		t.split.measured[game] = true
	}
	t.report = Report{Samples: samples.Len(), Games: t.split.games, HeldOutGames: t.split.games}
	if model.Fingerprint != theirs.Fingerprint || !slices.Equal(model.Ordering, theirs.Ordering) {
		t.report.warn("the samples were recorded under another evaluation or move ordering than the model's")
	}
	for _, d := range pruning.DecisionsOf(model.Preset) {
		if err := t.remeasure(ctx, d); err != nil {
			return Report{}, err
		}
	}
	t.report.Metrics = t.singleMoves.metrics()
	return t.report, nil
}

func (t *trainer) remeasure(ctx context.Context, d pruning.Decision) error {
	exact, r := make(tables, len(t.layouts)), ranking{trainer: t}
	for feature, table := range t.model.Weights {
		for _, entry := range table {
			exact[feature] = append(exact[feature], float64(entry[d])/pruning.Scale)
		}
		r.starts, r.weights = append(r.starts, len(r.weights)), append(r.weights, exact[feature]...)
	}
	if t.model.Preset == pruning.Order {
		_, nodes, err := t.nodes()
		r.measure(nodes)
		return err
	}
	report := DecisionReport{Decision: d.String(), Samples: t.counts[d], Fitted: true}
	err := t.measure(ctx, d, exact, &report)
	t.report.Decisions, t.report.Measured = append(t.report.Decisions, report), t.report.Measured+report.Measured
	return err
}
