package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/lab/blunder"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
)

const labelNodes = 4000

type blunderFlags struct {
	*searcherFlags
	options               blunder.Options
	out, player, learners string
	evaluatedOnly         bool
}

func (a *app) trainBlunderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "blunder FILE... --out FILE",
		Short: "Learn where people go wrong",
		Long: fmt.Sprintf(`Learn from rated chess games the risk that a person's next move is an error.
Three learners are compared on held-out games, with and without what a search
knows, and a report with plots is written beside the model.

Errors are told by the games' [%%eval] comments. A game without them is scored by
--player, by default at %d nodes a position. Searches are kept in a cache, so
the same command goes on where it was interrupted.`, labelNodes),
		Example: `  sentei train blunder lichess.pgn.zst --evaluated-only --games 5000 --out risk.weights
  sentei train blunder club.pgn --player cmd=stockfish --nodes 20000 --out club.weights
  sentei analyze game.pgn --risk-model club.weights`,
		Args: cobra.MinimumNArgs(1),
	}
	f := &blunderFlags{searcherFlags: addSearcherFlags(cmd), options: blunder.DefaultOptions()}
	o, flags := &f.options, cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the model to this `file`")
	flags.StringVar(&o.Cache, "cache", "", "keep the searches in this `folder` (default: the model's name with .cache)")
	flags.StringVar(&f.player, "player", "", "the `player` that scores games without [%eval] (default: learned)")
	flags.IntVar(&o.Pawn, "pawn", 0, "the --player's `score` that counts as 100 centipawns (default: by the player)")
	flags.IntVar(&o.ScoutDepth, "scout-depth", o.ScoutDepth,
		"the `plies`, from 6 to 20, of the search behind the features; 6 is about 16 times as fast")
	flags.BoolVar(&f.evaluatedOnly, "evaluated-only", false, "leave out games without [%eval]")
	flags.Float64Var(&o.Drop, "drop", o.Drop, "the `points` of win percentage that an error loses")
	flags.IntVar(&o.Games, "games", 0, "stop after this `number` of usable games (default: all)")
	flags.IntVar(&o.PlayerGames, "player-games", o.PlayerGames,
		"use a player's moves from this `number` of games at most; 0 is no cap")
	flags.Float64Var(&o.KeepSound, "keep-sound", o.KeepSound, "the `share` of sound moves to keep as samples")
	flags.Float64Var(&o.Validation, "validation", o.Validation, "the `share` of games to hold out")
	flags.StringVar(&f.learners, "learners", strings.Join(o.Learners, ","),
		"a `list` with commas of the learners to compare")
	flags.IntVar(&o.Trees, "trees", o.Trees, "the `number` of trees in a forest")
	flags.Var((*wholeNumbers)(&o.Layers), "layers", "the `widths` of the perceptron's hidden layers")
	flags.IntVar(&o.Epochs, "epochs", o.Epochs, "the greatest `number` of the perceptron's epochs")
	flags.IntVar(&o.Patience, "patience", o.Patience,
		"stop after this `number` of epochs without a lower loss; 0 never stops early")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error { return a.trainBlunder(cmd, paths, f) }
	return cmd
}

// complete fills in the options that follow from other flags, and checks them all.
func (f *blunderFlags) complete() error {
	o := &f.options
	o.Learners = strings.FieldsFunc(f.learners, func(c rune) bool { return c == ',' || c == ' ' })
	if o.Cache = cmp.Or(o.Cache, f.out+".cache"); filepath.Clean(o.Cache) == filepath.Clean(f.out) {
		return usagef("--cache and --out name the same path")
	}
	if err := o.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

func (a *app) trainBlunder(cmd *cobra.Command, paths []string, f *blunderFlags) error {
	if err := checkModelPath(f.out, cmd); err != nil {
		return err
	}
	if err := f.complete(); err != nil {
		return err
	}
	ctx := cmd.Context()
	paths, err := a.rereadable(ctx, paths...)
	if err != nil {
		return err
	}
	game, members, err := a.members(ctx, f.searcherFlags, []string{f.player}, paths, player.Limits{Nodes: labelNodes})
	if err != nil {
		return err
	}
	if err := blunder.Supports(game); err != nil {
		// If no record can be read, the game may be only the default.
		for _, fault := range records.Read(ctx, game, paths, a.recordOptions()) {
			if fault != nil && a.gameName == "" {
				return fault
			}
			break
		}
		return usageError{err}
	}
	if !f.evaluatedOnly {
		f.options.Judge = &members[0]
	}
	var result blunder.Result
	stages, o := stageBars{app: a}, f.options
	o.Seed, o.Jobs, o.Progress = a.seed, a.jobs, stages.report
	err = writeTrained(f.out, func() (model []byte, err error) {
		defer stages.finish()
		model, result, err = blunder.Train(ctx, game, records.Read(ctx, game, paths, a.recordOptions()), o)
		return model, err
	})
	if err != nil {
		return err
	}
	err = a.print(struct {
		networkFiles
		blunder.Result
	}{networkFiles{f.out, game.Name}, result}, func(w io.Writer) {
		writeBlunder(w, result)
		writeLine(w, "\nWrote the model to %s. The searches are kept in %s.", oneLine(f.out), oneLine(f.options.Cache))
	})
	return a.saveReport(cmd, game, filepath.Dir(f.out), err, func() (*report.Page, error) {
		return report.ForBlunder(f.out, result), nil
	})
}

func writeBlunder(w io.Writer, r blunder.Result) {
	c := r.Games
	writeCensus(w, c.Census)
	writeLine(w, "Of their %d moves, %d lose %v points or more. There are %d samples.", c.Moves, c.Errors, r.Drop,
		c.Samples)
	if c.Judged > 0 {
		writeLine(w, "The player scored %d games. A shallow judge's errors are easier to predict than a deep one's.",
			c.Judged)
	}
	rows := [][]string{{"features", "learner", "accuracy (95%)", "precision", "recall", "f1", "auc", "thesis"}}
	for _, t := range r.Trials {
		m := t.Metrics
		thesis, _ := blunder.Published(t.Features)
		row := []string{t.Features, t.Learner, m.Texts()[0]}
		for _, score := range []float64{m.Precision, m.Recall, m.F1, m.AUC} {
			row = append(row, fmt.Sprintf("%.3f", score))
		}
		rows = append(rows, append(row, thesis))
	}
	writeLine(w, "\nOn the held-out games, with the classes balanced:")
	writeTable(w, rows)
}
