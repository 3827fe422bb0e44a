package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// trainFlags are the flags of "train pruning", of which "train ordering" has the first.
type trainFlags struct {
	out, features  string
	l2, validation optionalNumber
	csv            csvFlags
	ordering       bool

	classWeight, keepNegatives, threshold, slope, wronglyPruned optionalNumber
}

// trainedModel is the result of "train pruning".
type trainedModel struct {
	Model string       `json:"model"`
	Game  string       `json:"game"`
	Kind  pruning.Kind `json:"preset"`
	learn.Report
}

// trainedOrdering is the result of "train ordering".
type trainedOrdering struct {
	Model        string          `json:"model"`
	Game         string          `json:"game"`
	Samples      int             `json:"samples"`
	Games        int             `json:"games"`
	HeldOutGames int             `json:"held_out_games"`
	Metrics      *learn.Ordering `json:"metrics"`
	Warnings     []string        `json:"warnings,omitempty"`
}

func (a *app) trainCommand() *cobra.Command {
	group := &cobra.Command{Use: "train", Short: "Train a model"}
	group.AddCommand(a.trainPruningCommand(), a.trainOrderingCommand(), a.strictly(a.trainEvalCommand()),
		a.strictly(a.trainCompareCommand()), a.strictly(a.trainSequenceCommand()), a.strictly(a.trainBlunderCommand()))
	return group
}

func (a *app) trainPruningCommand() *cobra.Command {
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
	}
	f, flags := a.addTrainFlags(cmd), cmd.Flags()
	flags.Var(&f.classWeight, "class-weight",
		"the `weight` of moves that must not be pruned (default: 1, or 50 for the paper preset)")
	flags.Var(&f.threshold, "threshold", "act at depth 1 below this `probability` of being wrong (default: the game's)")
	flags.Var(&f.slope, "threshold-slope",
		"the `logits` that a threshold falls by per unit of ln depth (default: the game's)")
	flags.Var(&f.wronglyPruned, "wrongly-pruned", fmt.Sprintf(
		"let each decision be wrong in this `share` of the cases that matter (default: %v for a CSV)",
		learn.DefaultWronglyPruned))
	flags.Var(&f.keepNegatives, "keep-negatives", "the `share` of prunable samples to train on (default: all)")
	flags.StringVar(&f.csv.rule, "rule", "",
		"the CSV `column` that is 1 where the engine's own rules would skip the move, to compare the model with them")
	flags.StringVar(&f.csv.node, "node", "",
		"the CSV `column` that is equal for the moves of one node, to also learn when to skip the rest of them")
	return cmd
}

func (a *app) trainOrderingCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ordering SAMPLES... --out FILE",
		Short: "Fit a move ordering to recorded samples",
		Long: `Fit an ordering of quiet moves to the samples that "sentei collect --ordering"
recorded, and measure it on held-out games. A report is written beside it.

The samples may also be a CSV that your own engine printed, with a row for each
move: a column "node", equal for the moves of one node; a column "label", 1 for
a move that raises alpha; optionally "group", the game; and any other columns as
features. "sentei export" turns that ordering into code.

A folder means its .samples files, or else its .csv files; - is standard input.`,
		Example: `  sentei train ordering order.samples --out order.sentei
  sentei match hand,model=order.sentei hand --movetime 20ms
  sentei train ordering moves.csv --features '+piece*to' --out mine.sentei`,
	}
	a.addTrainFlags(cmd).ordering = true
	return cmd
}

// addTrainFlags gives a command what both trainers share.
func (a *app) addTrainFlags(cmd *cobra.Command) *trainFlags {
	f, flags := new(trainFlags), cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the model to this `file`")
	flags.StringVar(&f.features, "features", "",
		"a `list` with commas of features and crosses a*b*c; +x and -x edit the samples' own list")
	flags.Var(&f.l2, "l2", "the `strength` of the penalty on weights (default: 4)")
	flags.Var(&f.validation, "validation", "the `share` of games to hold out (default: 0.1)")
	f.csv.declare(flags)
	cmd.Args = cobra.MinimumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error { return a.train(cmd, paths, f) }
	return f
}

func (a *app) train(cmd *cobra.Command, paths []string, f *trainFlags) error {
	options, err := f.options()
	if err := cmp.Or(checkModelPath(f.out, cmd), err); err != nil {
		return err
	}
	samples, err := a.trainingSamples(cmd.Context(), paths, f, &options)
	if err != nil {
		return err
	}
	result := trainedModel{Model: f.out, Game: samples.Schema.Game, Kind: samples.Schema.Kind}
	var model *pruning.Model
	err = writeTrained(f.out, func() (_ []byte, err error) {
		bar := a.progress("training", "samples")
		defer bar.Finish()
		options.Curves, options.Progress = true, bar.Update
		if model, result.Report, err = learn.TrainPruning(cmd.Context(), samples, options); err != nil {
			return nil, err
		}
		return model.MarshalBinary()
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		a.warn(warning)
	}
	game := cmp.Or(options.Game, &games.Game{Name: "another engine"})
	table := func(w io.Writer) {
		writeTrainingReport(w, game, result.Report)
		switch {
		case model.Kind.External():
			writeColumns(w, model)
			writeLine(w, "\nWrote the model to %s. \"%s export\" turns it into code.", oneLine(f.out), a.name)
		case model.Kind.Orders():
			writeLine(w, "\nWrote the ordering for %s to %s.", model.Game, oneLine(f.out))
		default:
			writeLine(w, "\nWrote the %s model for %s to %s.", model.Kind, model.Game, oneLine(f.out))
		}
	}
	if r := result; f.ordering {
		ordering := trainedOrdering{r.Model, r.Game, r.Samples, r.Games, r.HeldOutGames, r.Ordering, r.Warnings}
		err = a.print(ordering, table)
	} else {
		err = a.print(result, table)
	}
	return a.saveReport(cmd, game, filepath.Dir(f.out), err, func() (*report.Page, error) {
		return report.ForTraining(report.Training{Game: game, Model: model, Path: f.out, Report: result.Report}), nil
	})
}

// trainingSamples reads the samples, completes the options for them, and checks those.
func (a *app) trainingSamples(
	ctx context.Context, paths []string, f *trainFlags, o *learn.Options,
) (*pruning.Samples, error) {
	csv, err := f.csv.options()
	if err != nil {
		return nil, err
	}
	csv.Ordering = f.ordering
	samples, err := a.readSamples(ctx, paths, f.out, csv)
	if err != nil {
		return nil, err
	}
	if f.ordering && !samples.Schema.Kind.Orders() {
		return nil, usagef("the samples are of pruning decisions; those of an ordering come from collect --ordering")
	}
	// Another engine's samples may be of any game.
	if !samples.Schema.Kind.External() {
		if o.Game, err = a.game(clues{name: samples.Schema.Game}); err != nil {
			return nil, err
		}
	}
	o.Features, o.Seed, o.Jobs = commaEntries(f.features), a.seed, a.jobs
	if err := o.Check(&samples.Schema); err != nil {
		return nil, usageError{err}
	}
	return samples, nil
}

// options returns all the options that do not depend on the samples.
func (f *trainFlags) options() (learn.Options, error) {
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
		KeepNegatives: f.keepNegatives.value, Validation: f.validation.value,
		Probability: f.threshold.orNil(), Slope: f.slope.orNil(),
	}, nil
}

// optionalNumber is a flag whose default depends on the input. Empty text leaves it unset.
type optionalNumber struct {
	value float64
	given bool
}

func (n *optionalNumber) orNil() *float64 {
	if !n.given {
		return nil
	}
	return &n.value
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
