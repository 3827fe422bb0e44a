package sentei

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sentei/sentei/internal/atomicfile"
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
			return fmt.Errorf("%s is not the model that this run trained; move it away, and it is trained again", r.path(modelFile))
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
	}
	player := r.player(pruning.Hand)
	if !exists(r.path(orderFile)) {
		if err := r.collect(ctx, "move orders", orderSamplesFile, pruning.Order, player, p.orderPositions); err != nil {
			return err
		}
		if _, err := r.train(ctx, "the ordering", orderSamplesFile, orderFile); err != nil {
			return err
		}
	}
	player.ModelFile = r.path(orderFile)
	if err := r.collect(ctx, "pruning decisions", samplesFile, pruning.Learned, player, p.positions); err != nil {
		return err
	}
	done, err := r.train(ctx, "the pruning", samplesFile, modelFile)
	if err != nil {
		return err
	}
	r.trained = done
	return r.journal.Append(done)
}

func (r *run) collect(ctx context.Context, what, file, preset string, player selfplay.PlayerSpec, positions int) error {
	if exists(r.path(file)) {
		return nil
	}
	_, err := selfplay.Collect(ctx, r.game, selfplay.CollectOptions{
		Out: r.path(file), Records: r.Records, Positions: positions, Player: player,
		Recorder: pruning.RecorderOptions{Preset: preset}, Seed: r.Seed, Jobs: r.Jobs, Workers: r.Workers,
		Progress: r.progress("collecting "+what, "positions", nil), Warn: r.Warn,
	})
	if err != nil {
		return fmt.Errorf("collect %s: %w", what, err)
	}
	return nil
}

func (r *run) train(ctx context.Context, what, from, to string) (_ *trained, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("train on %s: %w", r.path(from), err)
		}
	}()
	file, err := os.Open(r.path(from))
	if err != nil {
		return nil, err
	}
	samples, err := pruning.ReadSamples(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	thresholds, err := pruning.DefaultThresholds(r.game, samples.Schema.Preset)
	if err != nil {
		return nil, err
	}
	model, report, err := learn.TrainPruning(ctx, samples, learn.Options{
		Thresholds: &thresholds, Curves: true, Seed: r.Seed, Jobs: r.Jobs, Progress: r.progress("training "+what, "samples", nil),
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range report.Warnings {
		r.Warn(warning)
	}
	data, err := model.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return &trained{journal.Hash(data), report, report.Curves}, atomicfile.WriteBytes(r.path(to), data)
}
