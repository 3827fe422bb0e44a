package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/ablation"
	"github.com/sentei/sentei/learn"
)

func (a *app) benchAblationCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ablation SAMPLES...",
		Short: "Set each feature's worth beside its cost in nanoseconds",
		Long: `Fit a model to the samples, then again without each of its features. A feature's
worth is the rise in log-loss on held-out games, and its cost is the time that the
search spends on it. Features that need the same call to the game share its cost,
so they are also left out together.

The samples are as for "sentei train pruning". Another engine's have no costs.`,
		Example: `  sentei bench ablation runs/first/decisions.samples
  sentei bench ablation runs/first/order.samples
  sentei bench ablation mine.csv --features '+depth*gap'`,
		Args: cobra.MinimumNArgs(1),
	}
	var f trainFlags
	cmd.Flags().StringVar(&f.features, "features", "", "the `list` of features to start from, as for train pruning")
	f.csv.declare(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var options learn.Options
		f.out = a.resultPath
		samples, err := a.trainingSamples(cmd.Context(), paths, &f, &options)
		if err != nil {
			return err
		}
		bar := a.progress("fitting", "models")
		result, err := ablation.Run(cmd.Context(), options.Game, samples, options, bar.Update)
		if bar.Finish(); err != nil {
			return err
		}
		return a.print(result, func(w io.Writer) { writeAblation(w, result) })
	}
	return cmd
}

func writeAblation(w io.Writer, r *ablation.Result) {
	unlessZero := func(format string, value float64) string {
		if value == 0 {
			return "-"
		}
		return fmt.Sprintf(format, value)
	}
	rows := [][]string{append(append([]string{"without"}, r.Decisions...), "ns a node", "ns a move")}
	add := func(name string, part ablation.Part) {
		row := []string{name}
		for _, worth := range part.Worth {
			row = append(row, unlessZero("%+.2f%%", 100*worth))
		}
		rows = append(rows, append(row, unlessZero("%.1f", part.NodeNanoseconds),
			unlessZero("%.1f", part.MoveNanoseconds)))
	}
	for _, part := range r.Features {
		add(part.Name, part)
	}
	for _, part := range r.Questions {
		add("the call "+part.Name, part)
	}
	writeLine(w, "The rise in log-loss on held-out games, and the time saved:\n")
	writeTable(w, rows)
	for i, part := range r.Questions {
		if i == 0 {
			writeLine(w, "")
		}
		writeLine(w, "The call %s serves %s.", part.Name, strings.Join(part.Features, ", "))
	}
}
