package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) collectCommand() *cobra.Command {
	var (
		options selfplay.CollectOptions
		player  string
	)
	cmd := &cobra.Command{
		Use:   "collect --out FILE",
		Short: "Search positions and record labelled pruning decisions",
		Long: `Search positions, audit a share of the nodes by searching every move there, and
write what could have been skipped to a sample file for "sentei train pruning".
With --ordering, the samples are for "sentei train ordering".

The positions come from --records, or else from self-play. After an interrupt,
the same command goes on where it stopped.`,
		Example: `  sentei collect --game chess --positions 20000 --out chess.samples
  sentei collect --ordering --out order.samples
  sentei collect --player hand,model=order.sentei --out learned.samples
  sentei collect --records games/ --preset paper --player none --depth 5 --out paper.samples`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Out, "out", "", "write the samples to this `file`")
	addListFlag(cmd, &options.Records, "records", "draw positions from these `files` or folders (default: self-play)")
	flags.IntVar(&options.Positions, "positions", 12_000, "search this `number` of positions")
	flags.StringVar(&player, "player", pruning.Hand, "the built-in `player` that searches")
	flags.IntVar(&options.Depth, "depth", 0, "search each position this `number` of plies deep")
	flags.Uint64Var(&options.Nodes, "nodes", 0,
		"search this `number` of nodes a position (default: 6000, unless there is a depth)")
	preset := flags.String("preset", pruning.Learned, "record the features of this `preset`'s model: learned or paper")
	orders := flags.Bool("ordering", false, "record which quiet moves raise alpha, for train ordering")
	flags.Float64Var(&options.Recorder.Audit, "audit", 0,
		"audit this `share` of the nodes at depth 1, and more above (default: 0.023, or 0.08 for an ordering)")
	flags.IntVar(&options.Recorder.KeepOneIn, "keep-one-in", 8,
		"keep one in this `number` of the moves that could be skipped")
	a.addRuleFlags(cmd)
	spread := a.addSpreadFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch {
		case options.Out == "" || options.Out == "-":
			return usagef("collect needs --out FILE, for the samples")
		case options.Positions < 1 || options.Recorder.KeepOneIn < 1 ||
			options.Recorder.Audit < 0 || options.Recorder.Audit == 0 && flags.Changed("audit"):
			return usagef("--positions, --audit and --keep-one-in must be above 0")
		case *orders && *preset == pruning.Paper:
			return usagef("--ordering and --preset paper ask for different samples; give one of them")
		}
		if options.Recorder.Kind = pruning.Kind(*preset); *orders {
			options.Recorder.Kind = pruning.OrderingKind
		}
		if options.Player, err = a.player(player); err != nil {
			return err
		}
		if options.Records, err = a.rereadable(cmd.Context(), options.Records...); err != nil {
			return err
		}
		options.Strict = a.strict
		game, err := a.game(clues{records: options.Records, players: []string{player}})
		if err == nil {
			game, err = a.withRules(cmd, game)
		}
		if err != nil {
			return err
		}
		if options.Workers, err = a.spreadWork(spread); err != nil {
			return err
		}
		bar := a.progress("collecting", "positions")
		options.Seed, options.Jobs, options.Progress = a.seed, a.jobs, bar.Update
		options.Warn = a.warn
		result, err := selfplay.Collect(cmd.Context(), game, options)
		spread.close(err)
		bar.Finish()
		if err != nil {
			return err
		}
		return a.print(result, func(w io.Writer) {
			writeLine(w, "Wrote %d samples from %d positions of %s to %s.", result.Samples, result.Positions, game.Name,
				oneLine(options.Out))
		})
	}
	return cmd
}
