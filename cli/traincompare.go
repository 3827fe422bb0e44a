package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/lab/compare"
	"github.com/sentei/sentei/internal/ui/report"
)

func (a *app) trainCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare FILE... --out FILE",
		Short: "Train the network that compares positions",
		Long: `Train the network of the player "compare" on decisive games: an autoencoder
first, then a Siamese network that tells a won position from a lost one. It is
measured on held-out games, beside a count of material, and a report with plots
is written beside the model.

The same command goes on from the last whole epoch if it was interrupted.`,
		Example: `  sentei train compare games.pgn --out mine.weights
  sentei train compare lichess.pgn.zst --min-rating 2400 --no-bullet --positions-per-game 3 --out strong.weights
  sentei match compare,model=mine.weights classical --depth 3`,
		Args: cobra.MinimumNArgs(1),
	}
	o, flags := compare.DefaultOptions(), cmd.Flags()
	run := a.addNetworkFlags(cmd, &o.Options, "pairs")
	var tests []string
	addListFlag(cmd, &tests, "test", "also measure on the games of each of these `files`")
	flags.IntVar(&o.Pairs, "pairs", o.Pairs,
		"the `number` of pairs in an epoch, and of positions in one of the autoencoder")
	flags.IntVar(&o.TestPairs, "test-pairs", o.TestPairs, "the `number` of pairs to measure on")
	flags.BoolVar(&o.Flip, "flip", o.Flip, "also learn from each game with the sides exchanged")
	flags.BoolVar(&o.Mirror, "mirror", o.Mirror,
		"also learn from positions with left and right exchanged, once neither side may castle")
	flags.Float64Var(&o.ScoreShare, "score-share", o.ScoreShare,
		"the `share` of a pair's target that the games' recorded scores decide, in place of their results")
	flags.IntVar(&o.AutoencoderEpochs, "autoencoder-epochs", o.AutoencoderEpochs,
		"the greatest `number` of the autoencoder's epochs")
	flags.Float64Var(&o.AutoencoderRate, "autoencoder-rate", o.AutoencoderRate, "the autoencoder's learning `rate`")
	flags.BoolVar(&o.SquaredError, "squared-error", false, "train the autoencoder by squared error, not cross-entropy")
	flags.IntVar(&o.MinRating, "min-rating", 0, "leave out games whose players' mean `rating` is lower, or unknown")
	flags.BoolVar(&o.NoBullet, "no-bullet", false, "leave out games in which 40 moves get under three minutes")
	flags.BoolVar(&o.KeepTimeLosses, "keep-time-losses", false, "keep games that were lost on time")
	flags.IntVar(&o.SkipPlies, "skip-plies", o.SkipPlies, "leave out the positions of this `number` of opening plies")
	flags.BoolVar(&o.KeepCaptures, "keep-captures", false, "keep positions in which the next move captures")
	flags.IntVar(&o.PerGame, "positions-per-game", 0, "the `number` of positions to draw from each game (default: all)")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		game, paths, err := run.begin(cmd, paths)
		if err != nil {
			return err
		}
		for _, path := range tests {
			o.Tests = append(o.Tests, compare.Test{Name: path, Games: run.source(cmd.Context(), game, path)})
		}
		result, err := trainNetwork(cmd.Context(), run, game, paths, o, compare.Train)
		if err != nil {
			return err
		}
		err = a.print(struct {
			networkFiles
			compare.Result
		}{networkFiles{run.out, game.Name}, result}, func(w io.Writer) {
			writeComparator(w, result)
			writeLine(w, "\nWrote the compare model for %s to %s.", game.Name, oneLine(run.out))
		})
		return a.saveReport(cmd, game, filepath.Dir(run.out), err, func() (*report.Page, error) {
			return report.ForComparator(run.out, result), nil
		})
	}
	return cmd
}

func writeComparator(w io.Writer, r compare.Result) {
	writeCensus(w, r.Games)
	if e := r.Autoencoder; e != nil {
		writeLine(w, "The autoencoder rebuilds %s of held-out positions exactly, "+
			"with %.2f of %d bits wrong on average.", tenths(e.Exact), e.WrongBits, r.Bits)
	}
	writeEpochs(w, r.Epochs)
	rows := [][]string{{"measured on", "games", "pairs", "accuracy (95%)", "material count", "lead (95%)"}}
	for _, m := range append([]compare.Metrics{r.Metrics}, r.Tests...) {
		rows = append(rows, []string{
			oneLine(m.Name), fmt.Sprint(m.Games), fmt.Sprint(m.Pairs), m.Score(), tenths(m.Material), m.Lead(),
		})
	}
	writeLine(w, "")
	writeTable(w, rows)
}
