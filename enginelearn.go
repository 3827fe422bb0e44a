package sentei

import (
	"context"
	"errors"
	"fmt"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

const tryKitCheck = `"kit check" looks for mistakes in the engine`

func setting(name string, value any) selfplay.Setting {
	return selfplay.Setting{Key: name, Value: fmt.Sprint(value)}
}

// fit trains on a collection. Order is nil for the ordering itself, and tuned is nil before the tuning.
func (e *engineRun) fit(
	ctx context.Context, which int, order, tuned *pruning.Model,
) (*pruning.Model, learn.Report, error) {
	p := purposes()[which]
	progress := e.progress("training the "+p.name, "samples", nil)
	progress(0, 0)
	samples, err := kit.Read(ctx, []string{e.path(p.file())})
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w; %s", err, tryKitCheck)
	}
	if err != nil {
		return nil, learn.Report{}, err
	}
	o := learn.Options{Curves: tuned != nil, Seed: e.Seed, Jobs: e.Jobs, Progress: progress}
	if tuned != nil {
		return kit.Retrain(ctx, samples, order, tuned, o)
	}
	return kit.Train(ctx, samples, order, o)
}

// learn collects, trains, and saves the model under a name.
func (e *engineRun) learn(ctx context.Context, which int, order *pruning.Model, name string) (learn.Report, error) {
	what := purposes()[which].name
	if err := e.collect(ctx, which); err != nil {
		return learn.Report{}, fmt.Errorf("collect for the %s: %w", what, err)
	}
	began := e.spent()
	if err := e.record(); err != nil {
		return learn.Report{}, err
	}
	model, report, err := e.fit(ctx, which, order, nil)
	e.TrainTime = e.spent() - began
	if err != nil {
		return report, fmt.Errorf("train the %s: %w", what, err)
	}
	_, err = e.save(name, model, report)
	return report, err
}

// remeasure saves the model with its tuned numbers. The weights come out
// the same, but the report must be of those numbers.
func (e *engineRun) remeasure(ctx context.Context, tuned, order *pruning.Model) error {
	model, report, err := e.fit(ctx, 1, order, tuned)
	if err != nil {
		return fmt.Errorf("train for the tuned thresholds: %w", err)
	}
	e.Model.Thresholds, e.Model.Report, e.Model.Curves = model.Thresholds, report, report.Curves
	e.Model.Hash, err = e.save(modelFile, model, learn.Report{})
	return err
}

// describeEngine adds all that must stay the same about an outside engine and its games.
func (r *run) describeEngine(h *journal.Header) error {
	if r.Preset != pruning.Learned || r.Evaluator != "" || len(r.Records) > 0 {
		return invalid.Options(errors.New("an outside engine takes no preset, evaluator or records"))
	}
	identity, err := r.held.Identity(r.game)
	for _, s := range identity {
		h.Add("player "+s.Key, s.Value)
	}
	h.Add("limits", fmt.Sprint(r.held.Limits, r.Games.Limits))
	h.Add("tuning limits", r.TuneLimits)
	h.Add("pairs", r.Games.Pairs)
	h.Add("adjudication", r.Games.Adjudication)
	return err
}
