package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/atomicfile"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/internal/report"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// trainFlags are the flags of "train pruning".
type trainFlags struct {
	out, features                              string
	classWeight, l2, keepNegatives, validation optionalNumber
	threshold, slope, wronglyPruned            optionalNumber
	csv                                        csvFlags
}

// trainedModel is the result of "train pruning".
type trainedModel struct {
	Model  string `json:"model"`
	Game   string `json:"game"`
	Preset string `json:"preset"`
	learn.Report
}

func (a *app) trainCommand() *cobra.Command {
	group := &cobra.Command{Use: "train", Short: "Train a model"}
	group.AddCommand(a.trainPruningCommand(), a.strictly(a.trainEvalCommand()), a.strictly(a.trainCompareCommand()), a.strictly(a.trainSequenceCommand()), a.strictly(a.trainBlunderCommand()))
	return group
}

func (a *app) trainPruningCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "pruning SAMPLES... --out FILE",
		Short: "Fit a pruning model to recorded samples",
		Long: `Fit a pruning model to the samples that "sentei collect" recorded, and measure
it on held-out games. The samples tell the game and the preset. A report with
plots is written beside the model.

The samples may also be a CSV that your own engine printed: a column "label",
1 for a move that matters; optionally "weight", "cost" and "group"; and any
other columns as features. "sentei export" turns that model into code.

A folder means its .samples files, or else its .csv files; - is standard input.`,
		Example: `  sentei train pruning chess.samples --out chess.sentei
  sentei train pruning a.samples b.samples --l2 10 --threshold 0.1 --out careful.sentei
  sentei train pruning mine.csv --features '+depth*gap' --wrongly-pruned 0.05 --out mine.sentei`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return a.trainPruning(cmd, paths, f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the model to this `file`")
	flags.StringVar(&f.features, "features", "",
		"a `list` with commas of features and crosses a*b*c; +x and -x edit the samples' own list")
	flags.Var(&f.classWeight, "class-weight", "the `weight` of moves that must not be pruned (default: 1, or 50 for the paper preset)")
	flags.Var(&f.l2, "l2", "the `strength` of the penalty on weights (default: 4)")
	flags.Var(&f.threshold, "threshold", "act at depth 1 below this `probability` of being wrong (default: the game's)")
	flags.Var(&f.slope, "threshold-slope", "the `logits` that a threshold falls by per unit of ln depth (default: the game's)")
	flags.Var(&f.wronglyPruned, "wrongly-pruned",
		fmt.Sprintf("set the thresholds to prune this `share` of the moves that matter (default: %v for a CSV)", learn.DefaultWronglyPruned))
	flags.Var(&f.keepNegatives, "keep-negatives", "the `share` of prunable samples to train on (default: all)")
	flags.Var(&f.validation, "validation", "the `share` of games to hold out (default: 0.1)")
	f.csv.declare(flags)
	return cmd
}

func (a *app) trainPruning(cmd *cobra.Command, paths []string, f trainFlags) error {
	ctx := cmd.Context()
	if f.out == "" || f.out == "-" {
		return usagef("train pruning needs --out FILE, for the model")
	}
	options, err := f.options()
	if err != nil {
		return err
	}
	csv, err := f.csv.options()
	if err != nil {
		return err
	}
	samples, err := a.readSamples(ctx, paths, f.out, csv)
	if err != nil {
		return err
	}
	// Another engine's samples may be of any game.
	game, external := &games.Game{Name: "another engine"}, samples.Schema.Preset == pruning.External
	if !external {
		if game, err = a.game(clues{name: samples.Schema.Game}); err != nil {
			return err
		}
	} else if !f.threshold.given {
		options.WronglyPruned = cmp.Or(options.WronglyPruned, learn.DefaultWronglyPruned)
	}
	options.Features = featureEntries(f.features, samples.Schema.Preset)
	if options.Thresholds, err = f.thresholds(game, samples.Schema.Preset); err != nil {
		return err
	}
	if err := options.Check(&samples.Schema); err != nil {
		return usageError{err}
	}

	result := trainedModel{Model: f.out, Game: samples.Schema.Game, Preset: samples.Schema.Preset}
	var model *pruning.Model
	// Training happens inside the write, so an unwritable --out fails first.
	err = atomicfile.Write(f.out, func(w io.Writer) error {
		bar := a.progress("training", "samples")
		defer bar.Finish()
		options.Seed, options.Jobs, options.Progress = a.seed, a.jobs, bar.Update
		if model, result.Report, err = learn.TrainPruning(ctx, samples, options); err != nil {
			return err
		}
		data, err := model.MarshalBinary()
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		a.warnf("%s", warning)
	}
	err = a.print(result, func(w io.Writer) {
		writeTrainingReport(w, game, result.Report)
		if external {
			writeColumns(w, model)
			writeLine(w, "\nWrote the model to %s. \"%s export\" turns it into code.", oneLine(f.out), a.name)
			return
		}
		writeLine(w, "\nWrote the %s model for %s to %s.", result.Preset, result.Game, oneLine(f.out))
	})
	return a.saveReport(cmd, game, filepath.Dir(f.out), err, func() (*report.Page, error) {
		return report.ForTraining(report.Training{Game: game, Model: model, Path: f.out, Report: result.Report}), nil
	})
}

// options returns all the options that do not depend on the samples.
func (f trainFlags) options() (learn.Options, error) {
	// To the library a zero means the default, which is not what the user asked for.
	for _, flag := range []struct {
		name string
		optionalNumber
	}{
		{"class-weight", f.classWeight}, {"l2", f.l2}, {"keep-negatives", f.keepNegatives},
		{"validation", f.validation}, {"wrongly-pruned", f.wronglyPruned},
	} {
		if flag.given && flag.value <= 0 {
			return learn.Options{}, usagef("--%s is %v; it must be above 0", flag.name, flag.value)
		}
	}
	if f.threshold.given && f.wronglyPruned.given {
		return learn.Options{}, usagef("--threshold and --wrongly-pruned both set the threshold; give one of them")
	}
	return learn.Options{
		ClassWeight: f.classWeight.value, L2: f.l2.value, WronglyPruned: f.wronglyPruned.value,
		KeepNegatives: f.keepNegatives.value, Validation: f.validation.value, Curves: true,
	}, nil
}

// thresholds returns the game's thresholds, with what the flags replace.
func (f trainFlags) thresholds(game *games.Game, preset string) (*[pruning.Decisions]pruning.Threshold, error) {
	thresholds, err := pruning.DefaultThresholds(game, preset)
	if err != nil {
		return nil, err
	}
	if preset == pruning.Order {
		if f.threshold.given || f.slope.given || f.wronglyPruned.given || f.classWeight.given || f.keepNegatives.given {
			return nil, usagef("an ordering has no threshold and no classes; of the flags that shape a model it takes --features and --l2")
		}
		return &thresholds, nil
	}
	decisions := pruning.DecisionsOf(preset)
	// The ranges are the same in every game. An external model has no parameters,
	// and takes the paper's, which are the widest.
	if preset == pruning.External {
		preset = pruning.Paper
	}
	_, table, err := pruning.NewPolicy(&games.Game{}, preset, nil, nil)
	if err != nil {
		return nil, err
	}
	probability := func(hundredths int) float64 { return 1 / (1 + math.Exp(-float64(hundredths)/100)) }
	for _, d := range decisions {
		if p := f.threshold.value; f.threshold.given {
			base := math.Round(100 * math.Log(p/(1-p)))
			least, most := thresholdRange(table, preset, d, "base")
			if !(base >= float64(least) && base <= float64(most)) {
				return nil, usagef("--threshold is %v; it must be a probability from %.6g to %.6g", p, probability(least), probability(most))
			}
			thresholds[d].Base = int(base)
		}
		if f.slope.given {
			slope := math.Round(100 * f.slope.value)
			least, most := thresholdRange(table, preset, d, "slope")
			if slope < float64(least) || slope > float64(most) {
				return nil, usagef("--threshold-slope is %v; it must be from %v to %v", f.slope.value, float64(least)/100, float64(most)/100)
			}
			thresholds[d].Slope = int(slope)
		}
	}
	return &thresholds, nil
}

// thresholdRange returns the values that the search accepts for a threshold's base or slope.
func thresholdRange(table param.Table, preset string, d pruning.Decision, part string) (least, most int) {
	for _, entry := range table {
		if entry.Name == fmt.Sprintf("%s.%s.%s", preset, d, part) {
			return entry.Min, entry.Max
		}
	}
	return 0, 0
}

// optionalNumber is a flag whose default depends on the input. Empty text leaves it unset.
type optionalNumber struct {
	value float64
	given bool
}

func (n *optionalNumber) Type() string { return "number" }

func (n *optionalNumber) String() string {
	if !n.given {
		return ""
	}
	return fmt.Sprint(n.value)
}

func (n *optionalNumber) Set(text string) error {
	if text == "" {
		*n = optionalNumber{}
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return errors.New("it must be a number")
	}
	*n = optionalNumber{value: value, given: true}
	return nil
}
