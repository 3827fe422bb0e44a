package sentei

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// prepareModel runs those of the stages before the matches whose output is missing.
func (r *run) prepareModel(ctx context.Context, p plan) error {
	if r.trained != nil {
		hash, err := journal.HashFile(r.path(modelFile))
		switch {
		case err == nil && hash == r.trained.Hash:
			return nil
		case err == nil:
			return fmt.Errorf("%s is not the model that this run trained; move it away, and it is trained again",
				r.path(modelFile))
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
	}
	player := r.player(p.searcher)
	if p.ordering.Positions > 0 {
		if err := r.prepareOrdering(ctx, p.ordering, player); err != nil {
			return err
		}
		player.ModelFile = r.path(orderFile)
	}
	samples, err := r.collect(ctx, "pruning decisions", samplesFile, pruningUntil, p.pruning, player)
	if err != nil {
		return err
	}
	model, report, err := r.train(ctx, "the pruning", samples, nil)
	if err != nil {
		return err
	}
	done := &trained{Thresholds: model.Thresholds}
	done.Positions, _ = strconv.Atoi(samples.Schema.Origin["positions"])
	if p.calibration.pairs > 0 {
		if done.Thresholds, done.Calibration, err = r.calibrate(ctx, model, report, p.calibration); err != nil {
			return fmt.Errorf("calibrate the thresholds: %w", err)
		}
	}
	// The weights come out the same, but the report must be of the new thresholds.
	if done.Thresholds != model.Thresholds {
		if model, report, err = r.train(ctx, "for the new thresholds", samples, &done.Thresholds); err != nil {
			return err
		}
	}
	if done.Hash, err = r.save(modelFile, model, report); err != nil {
		return err
	}
	done.Report, done.Curves, r.trained = report, report.Curves, done
	return r.journal.Append(done)
}

func (r *run) prepareOrdering(ctx context.Context, o selfplay.CollectOptions, player selfplay.PlayerSpec) error {
	if exists(r.path(orderFile)) {
		return nil
	}
	samples, err := r.collect(ctx, "move orders", orderSamplesFile, orderingUntil, o, player)
	if err != nil {
		return err
	}
	model, report, err := r.train(ctx, "the ordering", samples, nil)
	if err == nil {
		_, err = r.save(orderFile, model, report)
	}
	return err
}

// collect returns the samples in a file, which it fills first if need be, until a percentage of the budget has gone.
func (r *run) collect(
	ctx context.Context, what, name string, until int, o selfplay.CollectOptions, player selfplay.PlayerSpec,
) (*pruning.Samples, error) {
	o.Out, o.Records, o.Player, o.Seed, o.Jobs = r.path(name), r.Records, player, r.Seed, r.Jobs
	o.Strict, o.Workers = r.Strict, r.Workers
	o.Progress, o.Warn = r.progress("collecting "+what, "positions", nil), r.Warn
	o.Enough = func(positions int) bool {
		late := positions >= neverCut && r.spent() >= r.share(until)
		if late {
			r.warnOfCut(fmt.Sprintf("%s from %d of %d positions", what, positions, o.Positions))
		}
		return late
	}
	if !exists(o.Out) {
		if _, err := selfplay.Collect(ctx, r.game, o); err != nil {
			return nil, fmt.Errorf("collect %s: %w", what, err)
		}
	}
	file, err := os.Open(o.Out)
	if err != nil {
		return nil, err
	}
	samples, err := pruning.ReadSamples(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("read %s: %w", o.Out, err)
	}
	return samples, nil
}

func (r *run) warnOfCut(what string) {
	r.Warn(fmt.Sprintf("on this machine the budget has time only for %s, so the seed may give another model elsewhere",
		what))
}

// train takes the game's thresholds if it is given none.
func (r *run) train(
	ctx context.Context, what string, samples *pruning.Samples, given *thresholds,
) (*pruning.Model, learn.Report, error) {
	model, report, err := learn.TrainPruning(ctx, samples, learn.Options{
		Game: r.game, Thresholds: given, Curves: true, Seed: r.Seed, Jobs: r.Jobs,
		Progress: r.progress("training "+what, "samples", nil),
	})
	if err != nil {
		err = fmt.Errorf("train %s: %w", what, err)
	}
	return model, report, err
}

// save writes a model, passes on the warnings of its training, and returns its hash.
func (r *run) save(name string, model *pruning.Model, report learn.Report) (hash string, err error) {
	for _, warning := range report.Warnings {
		r.Warn(warning)
	}
	data, err := model.MarshalBinary()
	if err != nil {
		return "", err
	}
	return journal.Hash(data), atomicfile.WriteBytes(r.path(name), data)
}
