package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/agreement"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/pruning"
)

const (
	agreementTime  = 10 * time.Millisecond
	referenceNodes = 500_000
)

type agreementFlags struct {
	*searcherFlags
	positions, reference, cache string
	count                       int
}

func (a *app) benchAgreementCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "agreement PLAYER...",
		Short: "Compare players' moves with those of a deep search",
		Long: fmt.Sprintf(`Have players search the same positions in turn, and score them by how often they
choose the move of a deep reference search, and by the score that they lose.
Differences from the first player come with paired 95%% intervals.

Without a limit, each search takes %v of processor time, or of wall time if
an outside engine is timed. The reference's searches are cached, so only the
first run is slow.`, agreementTime),
		Example: `  sentei bench agreement hand learned --game chess
  sentei bench agreement hand hand,futility.margin=120 --count 8000 --positions games/
  sentei bench agreement hand learned --reference cmd=stockfish,nodes=200000`,
		Args: cobra.MinimumNArgs(1),
	}
	f := &agreementFlags{searcherFlags: addSearcherFlags(cmd)}
	flags := cmd.Flags()
	f.limits.clock, flags.Lookup("clock").DefValue = "cpu", "cpu"
	f.yields = func() bool { return !flags.Changed("clock") }
	flags.StringVar(&f.positions, "positions", "",
		"take one position from each record of this `file` (default: from self-play)")
	flags.IntVar(&f.count, "count", 2000, "the `number` of positions")
	flags.StringVar(&f.reference, "reference", pruning.Hand,
		fmt.Sprintf("the `player` that judges, at %d nodes unless it has a limit of its own", referenceNodes))
	flags.StringVar(&f.cache, "cache", "",
		"keep the reference's searches in this `folder` (default: in runs, named for the reference and the positions)")
	cmd.RunE = func(cmd *cobra.Command, texts []string) error {
		if f.count < 2 {
			return usagef("--count must be at least 2")
		}
		result, err := a.measureAgreement(cmd.Context(), texts, f)
		if err != nil {
			return err
		}
		return a.print(result, func(w io.Writer) { writeAgreement(w, result) })
	}
	return cmd
}

func (a *app) measureAgreement(
	ctx context.Context, texts []string, f *agreementFlags,
) (result *agreement.Result, err error) {
	var paths []string
	if f.positions != "" {
		if paths, err = a.rereadable(ctx, f.positions); err != nil {
			return nil, err
		}
	}
	spec, err := a.player(f.reference)
	if err != nil {
		return nil, err
	}
	// The reference helps to show the game, and the players' limits are not its own.
	referenceText := cmp.Or(f.reference, pruning.Hand)
	if spec.Limits == (player.Limits{}) {
		referenceText += fmt.Sprint(",nodes=", referenceNodes)
	}
	game, members, err := a.members(ctx, f.searcherFlags, append(texts, referenceText), paths,
		player.Limits{MoveTime: agreementTime})
	if err != nil {
		return nil, err
	}
	players, reference := members[:len(texts)], members[len(texts)]
	source, err := agreement.Source(ctx, game, paths, a.seed)
	if err != nil {
		return nil, err
	}
	header := agreement.Header(game, reference, source)
	dir := cmp.Or(f.cache, agreement.DefaultDir(game, header))
	a.notef("the reference's searches are kept in %s", dir)
	cache, err := agreement.OpenCache(game, dir, header)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, cache.Close()) }()
	positions, err := cache.Positions(f.count, func() ([]games.Record, error) {
		if len(paths) > 0 {
			return a.benchPositions(ctx, game, paths, f.count)
		}
		// Self-play repeats a few positions.
		return a.benchPositions(ctx, game, nil, f.count+f.count/20+4)
	})
	if err != nil {
		return nil, err
	}
	stages := stageBars{app: a}
	defer stages.finish()
	options := agreement.Options{Jobs: a.jobs, Progress: stages.report}
	return agreement.Run(ctx, cache, reference, players, positions, options)
}

func writeAgreement(w io.Writer, r *agreement.Result) {
	writeLine(w, "%s, %d positions, against %s", r.Game, r.Positions, oneLine(r.Reference))
	rows := [][]string{{"player", "agreement %", "difference", "loss", "difference", "depth", "nodes", "seconds"}}
	for i, p := range r.Players {
		agreementDiff, lossDiff := "-", "-"
		if i > 0 {
			agreementDiff = fmt.Sprintf("%+.1f ± %.1f", 100*p.AgreementDiff, 100*p.AgreementDiff95)
			lossDiff = fmt.Sprintf("%+.1f ± %.1f", p.LossDiff, p.LossDiff95)
		}
		rows = append(rows, []string{
			p.Name, fmt.Sprintf("%.1f ± %.1f", 100*p.Agreement, 100*p.Agreement95), agreementDiff,
			fmt.Sprintf("%.1f ± %.1f", p.Loss, p.Loss95), lossDiff, fmt.Sprintf("%.1f", p.Depth), fmt.Sprint(p.Nodes),
			fmt.Sprintf("%.2f", p.Seconds),
		})
	}
	writeTable(w, rows)
}
