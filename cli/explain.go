package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/explain"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// explainFlags are the flags of "explain".
type explainFlags struct {
	samples, position, node string
	depth, gap              int
}

// explanation is the result of "explain".
type explanation struct {
	Game    string             `json:"game"`
	Kind    pruning.Kind       `json:"preset"`
	Learned []explain.Decision `json:"learned"`
	*learn.Report
	Moves []explain.Move `json:"moves,omitempty"`
}

func (a *app) explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain MODEL",
		Short: "Say what a pruning model learned, and why it skips a move",
		Long: `List each table of a model with its most telling entries. With --samples, measure
the model on them instead. With --position, show what it does with each move there.

MODEL is a file, or the name of a shipped model: learned or paper.`,
		Example: `  sentei explain learned --game chess
  sentei explain runs/first/model.sentei --samples other.samples
  sentei explain learned --position "startpos moves 7g7f 3c3d" --depth 2 --gap 100`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.explain(cmd.Context(), args[0], f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.samples, "samples", "", "measure the model on this `file` of recorded samples, or CSV")
	flags.StringVar(&f.node, "node", samplecsv.NodeColumn,
		"the `column` of such a CSV that names the nodes, for an ordering or a model that skips the rest")
	flags.StringVar(&f.position, "position", "", "judge the moves of this `position`")
	flags.IntVar(&f.depth, "depth", 3, "as at a node with this `number` of plies left")
	flags.IntVar(&f.gap, "gap", 0, "and with alpha this `score` above the evaluation")
	return cmd
}

func (a *app) explain(ctx context.Context, name string, f explainFlags) error {
	if f.gap < -games.MaxEval || f.gap > games.MaxEval {
		return usagef("--gap must lie within %d of 0", games.MaxEval)
	}
	game, model, err := a.modelToExplain(ctx, name, f.position)
	if err != nil {
		return err
	}
	result := explanation{Game: model.Game, Kind: model.Kind}
	if result.Learned, err = explain.Model(game, model); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if f.samples != "" {
		samples, err := a.readSamples(ctx, []string{f.samples}, "", samplecsv.OptionsFor(model, f.node))
		if err != nil {
			return err
		}
		report, err := kit.Measure(ctx, model, samples)
		if err != nil {
			return fmt.Errorf("%s: %w", f.samples, err)
		}
		for _, warning := range report.Warnings {
			a.warnf("%s", warning)
		}
		result.Report = &report
	}
	if f.position != "" {
		game, record, err := a.position(f.position, clues{name: game.Name})
		if err != nil {
			return err
		}
		if result.Moves, err = explain.Position(ctx, game, model, record, f.depth, f.gap); err != nil {
			return err
		}
	}
	return a.print(result, func(w io.Writer) {
		if result.Report != nil {
			writeTrainingReport(w, game, *result.Report)
		}
		if result.Moves != nil {
			writeExplainedMoves(w, result.Moves)
		} else if result.Report == nil {
			writeLearned(w, result.Learned)
		}
	})
}

// modelToExplain also returns the model's game, which is empty for another engine's.
func (a *app) modelToExplain(ctx context.Context, name, position string) (*games.Game, *pruning.Model, error) {
	model, err := a.readModel(ctx, name, clues{position: position})
	switch {
	case err != nil:
		return nil, nil, err
	case model.Kind.External() && position != "":
		return nil, nil, usagef(
			"%s is another engine's model, and only that engine can judge a position with it", name)
	case model.Kind.External():
		return new(games.Game), model, nil
	}
	game, err := a.game(clues{name: model.Game})
	return game, model, err
}

func writeLearned(w io.Writer, decisions []explain.Decision) {
	for _, d := range decisions {
		switch {
		case d.Thresholds == nil:
			writeLine(w, "%s: quiet moves are tried from the highest sum down.", d.Name)
		case d.Off:
			writeLine(w, "%s: is switched off in this game; learned.%[1]s=on would use these weights.", d.Name)
		default:
			var steps []string
			for i, p := range d.Thresholds {
				steps = append(steps, fmt.Sprintf("%.2g%% at depth %d", 100*p, explain.Depths[i]))
			}
			writeLine(w, "%s: acts when the chance of a mistake is below %s.", d.Name, strings.Join(steps, ", "))
		}
		for _, t := range d.Tables {
			writeLine(w, "  %-10s %+5.1f when %s", oneLine(t.Feature), t.Highest.Logit, oneLine(t.Highest.Reading))
			writeLine(w, "  %-10s %+5.1f when %s", "", t.Lowest.Logit, oneLine(t.Lowest.Reading))
		}
		writeLine(w, "")
	}
	writeLine(w, "These are each table's extremes, in logits from its mean. Higher means likelier to raise alpha.")
}

func writeExplainedMoves(w io.Writer, moves []explain.Move) {
	writeLine(w, "%-7s %7s  %-17s %s", "move", "chance", "action", "main reason")
	for _, m := range moves {
		chance, action, reason := "-", m.Action, ""
		if m.Probability != nil {
			chance = fmt.Sprintf("%.2f%%", 100**m.Probability)
		}
		if m.Matters && action != "search" {
			action += ", wrong"
		}
		if len(m.Terms) > 0 {
			term := m.Terms[0]
			if m.Action == "search" {
				term = m.Terms[len(m.Terms)-1]
			}
			reason = fmt.Sprintf("%+.1f for %s", term.Logit, term.Reading)
		}
		writeLine(w, "%-7s %7s  %-17s %s", m.Move, chance, action, reason)
	}
}
