package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
)

// networkRun is what "train compare" and "train sequence" share.
type networkRun struct {
	*app
	options   *training.Options
	out, from string

	stages stageBars
}

// networkFiles begins the result of both commands.
type networkFiles struct {
	Model string `json:"model"`
	Game  string `json:"game"`
}

// addNetworkFlags takes the defaults from o. Unit says what a batch holds.
func (a *app) addNetworkFlags(cmd *cobra.Command, o *training.Options, unit string) *networkRun {
	r, flags := &networkRun{app: a, options: o, stages: stageBars{app: a}}, cmd.Flags()
	flags.StringVar(&r.out, "out", "", "write the model to this `file`")
	flags.StringVar(&r.from, "from", "", "go on training the model in this `file`")
	flags.IntVar(&o.Epochs, "epochs", o.Epochs, "the greatest `number` of epochs; 0 only measures the --from model")
	flags.IntVar(&o.Batch, "batch", o.Batch, "the `number` of "+unit+" in an update")
	flags.Float64Var(&o.Rate, "rate", o.Rate, "the learning `rate`")
	flags.Float64Var(&o.RateFactor, "rate-factor", o.RateFactor,
		"multiply the rate by this `factor` after each epoch (default: it falls along a cosine)")
	flags.Float64Var(&o.Decay, "weight-decay", o.Decay, "the `strength` with which weights shrink")
	flags.Float64Var(&o.Dropout, "dropout", o.Dropout, "the `share` of a hidden layer to drop in training")
	flags.IntVar(&o.Patience, "patience", o.Patience,
		"stop after this `number` of epochs without a lower held-out loss; 0 never stops early")
	flags.Float64Var(&o.Validation, "validation", o.Validation, "the `share` of games to hold out")
	return r
}

// begin completes the options, and returns the game and paths that can be read.
func (r *networkRun) begin(cmd *cobra.Command, paths []string) (*games.Game, []string, error) {
	if err := checkModelPath(r.out, cmd); err != nil {
		return nil, nil, err
	}
	o := r.options
	o.Seed, o.Jobs, o.Checkpoints = r.seed, r.jobs, r.out+".checkpoints"
	o.Progress = r.stages.report
	var err error
	if o.FromName = r.from; r.from != "" {
		if o.From, err = os.ReadFile(r.from); err != nil {
			return nil, nil, fmt.Errorf("--from: %w", err)
		}
	}
	if paths, err = r.rereadable(cmd.Context(), paths...); err != nil {
		return nil, nil, err
	}
	game, err := r.game(clues{records: paths})
	return game, paths, err
}

func checkModelPath(out string, cmd *cobra.Command) error {
	if out == "" || out == "-" {
		return usagef("train %s needs --out FILE, for the model", cmd.Name())
	}
	return nil
}

// writeTrained writes the model that train returns. Training happens inside the
// write, so an unwritable path fails first.
func writeTrained(path string, train func() ([]byte, error)) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		data, err := train()
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}

// report is a work.Progress.
func (s *stageBars) report(stage, unit string, done, total int) {
	s.update(sentei.Progress{Stage: stage, Unit: unit, Done: done, Total: total})
}

// endStage lets the next stage have a new bar, even under the same name.
func (r *networkRun) endStage() {
	r.stages.finish()
	r.stages = stageBars{app: r.app}
}

func (r *networkRun) source(ctx context.Context, game *games.Game, paths ...string) training.Source {
	options := r.recordOptions()
	options.Progress = r.options.Progress.Of("reading", "KiB")
	return func(yield func(games.Record, error) bool) {
		defer r.endStage()
		records.Read(ctx, game, paths, options)(yield)
	}
}

// trainNetwork checks the options, writes the model that train returns, and then drops its checkpoints.
func trainNetwork[Options interface{ Check() error }, Result any](
	ctx context.Context, r *networkRun, game *games.Game, paths []string, o Options,
	train func(context.Context, *games.Game, training.Source, Options) ([]byte, Result, error),
) (result Result, err error) {
	if err := o.Check(); err != nil {
		return result, usageError{err}
	}
	if _, err := os.Stat(r.options.Checkpoints); err == nil {
		r.notef("going on from %s", r.options.Checkpoints)
	}
	err = writeTrained(r.out, func() (model []byte, err error) {
		model, result, err = train(ctx, game, r.source(ctx, game, paths...), o)
		return model, err
	})
	r.endStage()
	if err == nil {
		r.options.RemoveCheckpoints()
	}
	return result, err
}

func writeCensus(w io.Writer, c training.Census) {
	writeLine(w, "Of %d games, %d train and %d are held out; %d were filtered out and %d were duplicates.",
		c.Read, c.Training, c.HeldOut, c.Filtered, c.Duplicates)
}

func writeEpochs(w io.Writer, epochs []nn.Epoch) {
	if len(epochs) == 0 {
		return
	}
	rows := [][]string{{"epoch", "training loss", "held-out loss", "accuracy", ""}}
	for i, e := range epochs {
		rows = append(rows, []string{
			fmt.Sprint(i + 1), fmt.Sprintf("%.4f", e.TrainingLoss), fmt.Sprintf("%.4f", e.Loss), tenths(e.Accuracy), "",
		})
	}
	rows[1+nn.BestEpoch(epochs)][4] = "kept"
	writeLine(w, "")
	writeTable(w, rows)
}

// tenths writes a share as a percentage with one decimal.
func tenths(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// wholeNumbers is a flag of whole numbers with commas between them.
type wholeNumbers []int

func (g *wholeNumbers) Type() string { return "list" }

func (g *wholeNumbers) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(*g)), "[]"), " ", ",")
}

func (g *wholeNumbers) Set(text string) error {
	*g = nil
	for entry := range strings.SplitSeq(text, ",") {
		value, err := strconv.Atoi(strings.TrimSpace(entry))
		if err != nil {
			return fmt.Errorf("%q is not a whole number", entry)
		}
		*g = append(*g, value)
	}
	return nil
}
