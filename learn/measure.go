package learn

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// Measure reports how a model does on all of some samples, at its own thresholds.
func Measure(ctx context.Context, model *pruning.Model, samples *pruning.Samples) (Report, error) {
	return MeasureShifted(ctx, model, samples, nil)
}

// MeasureShifted is [Measure] for an engine that moves the thresholds. Shift is as in [Options].
func MeasureShifted(
	ctx context.Context, model *pruning.Model, samples *pruning.Samples, shift func(pruning.Decision, []uint8) int,
) (Report, error) {
	theirs := &samples.Schema
	if model.Game != theirs.Game || model.Kind != theirs.Kind {
		return Report{}, fmt.Errorf("the model is for %s in %s, and the samples for %s in %s",
			model.Kind, model.Game, theirs.Kind, theirs.Game)
	}
	for _, input := range model.Inputs {
		if i := theirs.InputIndex(input.Name); i < 0 || !reflect.DeepEqual(input, theirs.Inputs[i]) {
			return Report{}, fmt.Errorf("the samples lack the input %q, or have other bins for it", input.Name)
		}
	}
	// With the samples' inputs, the model's layouts fit their bins.
	widened := *model
	widened.Inputs = theirs.Inputs
	t := &trainer{Options: Options{Shift: shift}, samples: samples, model: &widened}
	if err := t.survey(); err != nil {
		return Report{}, err
	}
	for _, game := range t.split.training {
		t.split.measured[game] = true
	}
	t.report.HeldOutGames = t.split.games
	differs := model.Fingerprint != theirs.Fingerprint || !slices.Equal(model.Ordering, theirs.Ordering)
	if differs && !model.Kind.External() {
		t.report.warn("the samples were recorded under another evaluation or move ordering than the model's")
	}
	for _, d := range model.Kind.Decisions() {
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
	if t.model.Kind.Orders() {
		byNode, err := ordering.ByNode(t.samples)
		r.measure(byNode.Nodes)
		return err
	}
	report := DecisionReport{Decision: d.String(), Samples: t.counts[d], Fitted: true}
	err := t.measure(ctx, d, exact, &report)
	t.report.Decisions, t.report.Measured = append(t.report.Decisions, report), t.report.Measured+report.Measured
	return err
}
