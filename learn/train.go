// Package learn turns recorded samples into a pruning model or a move ordering, by logistic
// regression, and measures it on games that it has not seen. It plays no games.
//
// Each decision of a pruning model is one regression, by package logistic, whose weights are then
// rounded to 1/128 of a logit. A decision uses only the features that are known when it is made, or
// else a table by depth. If its samples lack a class, it gets weights that never act. The default
// penalty was chosen by held-out log-loss in both games.
//
// At least one game is held out, and never all; a single game is measured on its training samples,
// with a warning. Games of the same number in different files count as one. The model is not fitted
// again with the held-out games, so the report describes the very weights in the file.
//
// An ordering is a multinomial regression over the quiet moves of each node. It maximises the
// chance that a move drawn by the softmax raises alpha, in five passes of AdaGrad. Its logits are
// then shifted to be log-probabilities on average, so that thresholds carry over from one ordering
// to the next.
package learn

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"strconv"

	"github.com/sentei/sentei/learn/logistic"
	"github.com/sentei/sentei/pruning"
)

// TrainPruning fits one regression for each decision of the samples' kind, and compiles them to
// integer tables. Samples of move orders go to [TrainOrdering]. The same samples and options give
// the same model, whatever Jobs is. If ctx ends first, the error wraps its error.
func TrainPruning(ctx context.Context, samples *pruning.Samples, o Options) (*pruning.Model, Report, error) {
	if samples != nil && samples.Schema.Kind.Orders() {
		return TrainOrdering(ctx, samples, o)
	}
	t, err := newTrainer(samples, o)
	if err != nil {
		return nil, Report{}, err
	}
	for _, d := range samples.Schema.Kind.Decisions() {
		if err := t.train(ctx, d); err != nil {
			return nil, Report{}, fmt.Errorf("train decision %q: %w", d, err)
		}
	}
	if t.Curves {
		runtime.GC()
		if t.report.Curves, err = t.curves(ctx); err != nil {
			return nil, Report{}, fmt.Errorf("trace the learning curve: %w", err)
		}
	}
	return t.finish()
}

// finish leaves the model only the inputs that it reads, and completes the report.
func (t *trainer) finish() (*pruning.Model, Report, error) {
	t.report.Metrics = t.singleMoves.metrics()
	t.model.Inputs, t.model.Origin = usedInputs(&t.model.Schema), t.origin()
	if err := t.model.Check(); err != nil {
		return nil, Report{}, fmt.Errorf("compile the model: %w", err)
	}
	t.progress(t.samples.Len())
	return t.model, t.report, nil
}

// trainer is the state of one training.
type trainer struct {
	Options
	samples *pruning.Samples
	counts  [pruning.Decisions]int
	split   split
	// model keeps all the samples' inputs until the end, so layouts fit both.
	model   *pruning.Model
	layouts []pruning.Layout
	// depthAt is the place of the depth among the samples' inputs, or −1.
	depthAt int

	report      Report
	singleMoves tally
	savings     savings
	usage       [pruning.Decisions][][]float32
	done        int
}

func newTrainer(samples *pruning.Samples, o Options) (*trainer, error) {
	if samples == nil || samples.Len() == 0 {
		return nil, errors.New("there are no samples to train on")
	}
	o, err := o.withDefaults(samples.Schema.Kind)
	if err != nil {
		return nil, err
	}
	schema, err := chooseFeatures(&samples.Schema, o.Features)
	if err != nil {
		return nil, err
	}
	t := &trainer{Options: o, samples: samples, model: &pruning.Model{Schema: *schema, Thresholds: *o.Thresholds}}
	if err := t.survey(); err != nil {
		return nil, err
	}
	for _, layout := range t.layouts {
		t.model.Weights = append(t.model.Weights, make([][pruning.Decisions]int16, layout.Size))
	}
	if t.split.heldOutGames == 0 {
		t.report.warn("all samples come from one game, so none is held out and the metrics flatter the model")
	}
	return t, nil
}

// survey checks and counts the samples, and splits their games.
func (t *trainer) survey() (err error) {
	if t.layouts, err = t.model.Layouts(); err != nil {
		return err
	}
	if err := t.samples.Check(); err != nil {
		return err
	}
	for i := range t.samples.Len() {
		t.counts[t.samples.At(i).Decision]++
	}
	t.depthAt, t.split = t.model.InputIndex(pruning.DepthInput), splitGames(t.samples, t.Validation, t.Seed)
	t.report = Report{Samples: t.samples.Len(), Games: t.split.games, HeldOutGames: t.split.heldOutGames}
	return nil
}

// train fits, compiles and measures one decision.
func (t *trainer) train(ctx context.Context, d pruning.Decision) error {
	t.progress(t.done)
	// The last decision's rows are about as large as the samples. Free them now,
	// or the collector lets this decision's pile on top.
	runtime.GC()
	report := DecisionReport{Decision: d.String(), Samples: t.counts[d]}
	exact, err := t.fit(ctx, d, setOf(t.split.training), &report)
	if err != nil {
		return err
	}
	if exact.quantise(t.model.Weights, d) {
		t.report.warn("the largest weights of decision %q were clipped to fit 16 bits; "+
			"a stronger L2 penalty avoids that", d)
	}
	if t.WronglyPruned > 0 && report.Fitted {
		if err := t.calibrate(ctx, d); err != nil {
			return err
		}
	}
	if err := t.measure(ctx, d, exact, &report); err != nil {
		return err
	}
	t.report.Decisions = append(t.report.Decisions, report)
	t.report.Measured += report.Measured
	t.report.ChangedByQuantising += report.ChangedByQuantising
	t.done += t.counts[d]
	return nil
}

func (t *trainer) fit(
	ctx context.Context, d pruning.Decision, games map[uint32]bool, report *DecisionReport,
) (tables, error) {
	features := informing(t.layouts, d)
	data, cells, err := t.encode(ctx, d, games, features)
	if err != nil {
		return nil, err
	}
	report.Trained = data.Len()
	fitted, err := logistic.Fit(ctx, data, logistic.Options{
		L2: t.L2, PositiveWeight: t.ClassWeight, Seed: t.Seed, Jobs: t.Jobs,
		// The number of steps is not known ahead, but is usually about a dozen.
		OnStep: func(step int, _ float64) {
			t.progress(t.done + int(float64(t.counts[d])*(1-math.Pow(0.85, float64(step)))))
		},
	})
	if errors.Is(err, logistic.ErrOneClass) {
		if t.counts[d] > 0 {
			t.report.warn("the training samples of decision %q lack a class, so the model never acts on it", d)
		}
		return constantTables(t.layouts, features, neverLogit), nil
	}
	if err != nil {
		return nil, err
	}
	if !fitted.Converged {
		t.report.warn("decision %q had not converged after %d steps; a stronger L2 penalty helps", d, fitted.Steps)
	}
	report.Fitted = true
	exact := constantTables(t.layouts, features, fitted.Intercept)
	t.usage[d] = make([][]float32, len(t.layouts))
	for _, feature := range features {
		t.usage[d][feature] = make([]float32, t.layouts[feature].Size)
	}
	for column, cell := range cells {
		exact[cell.feature][cell.entry] += fitted.Weights[column]
		t.usage[d][cell.feature][cell.entry] = float32(cell.weight)
	}
	return exact, nil
}

// cell is an entry of a feature's table, and the weight of the rows that select it.
type cell struct {
	feature, entry int
	weight         float64
}

// encode returns a decision's training rows, and the cell behind each column.
// Only cells that occur get a column, which keeps the columns few and narrow.
func (t *trainer) encode(
	ctx context.Context, d pruning.Decision, games map[uint32]bool, features []int,
) (*logistic.Data, []cell, error) {
	// For each cell, one more than its column, or 0.
	columns := make([][]int32, len(features))
	for i, feature := range features {
		columns[i] = make([]int32, t.layouts[feature].Size)
	}
	var cells []cell
	data, row := new(logistic.Data), logistic.Row{Columns: make([]int, len(features))}
	err := t.eachSample(ctx, d, games, func(index int, sample pruning.Sample) error {
		row.Positive, row.Weight = sample.Positive, t.samples.Weight(index)
		if !sample.Positive {
			if !keeps(t.Seed, index, t.KeepNegatives) {
				return nil
			}
			row.Weight /= t.KeepNegatives
		}
		for i, feature := range features {
			entry := t.layouts[feature].Index(sample.Bins)
			if columns[i][entry] == 0 {
				cells = append(cells, cell{feature: feature, entry: entry})
				columns[i][entry] = int32(len(cells))
			}
			row.Columns[i] = int(columns[i][entry]) - 1
			cells[row.Columns[i]].weight += row.Weight
		}
		return data.Add(row)
	})
	return data, cells, err
}

// eachSample visits a decision's samples of some games, in order.
func (t *trainer) eachSample(
	ctx context.Context, d pruning.Decision, games map[uint32]bool, visit func(int, pruning.Sample) error,
) error {
	const checkEvery = 1 << 16
	game, wanted := uint32(0), games[0]
	for i := range t.samples.Len() {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		sample := t.samples.At(i)
		if sample.Game != game {
			game, wanted = sample.Game, games[sample.Game]
		}
		if wanted && sample.Decision == d {
			if err := visit(i, sample); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *trainer) progress(done int) {
	if t.Progress != nil {
		t.Progress(done, t.samples.Len())
	}
}

// origin returns the samples' origin, and every setting that shaped the weights.
func (t *trainer) origin() map[string]string {
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	origin := make(map[string]string)
	maps.Copy(origin, t.samples.Schema.Origin)
	maps.Copy(origin, map[string]string{
		"train.method":         "L2-regularised logistic regression",
		"train.samples":        strconv.Itoa(t.report.Samples),
		"train.games":          strconv.Itoa(t.report.Games),
		"train.held_out_games": strconv.Itoa(t.report.HeldOutGames),
		"train.class_weight":   number(t.ClassWeight),
		"train.l2":             number(t.L2),
		"train.keep_negatives": number(t.KeepNegatives),
		"train.seed":           strconv.FormatUint(t.Seed, 10),
	})
	if t.WronglyPruned > 0 {
		origin["train.wrongly_pruned"] = number(t.WronglyPruned)
	}
	return origin
}
