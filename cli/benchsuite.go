package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/suite"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/searchpool"
)

const suiteNodes = 100_000

type suiteFlags struct {
	*searcherFlags
	load   suite.LoadOptions
	dir    string
	depths []string
	list   int
}

func (a *app) benchSuiteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suite FILE PLAYER...",
		Short: "Solve test positions, puzzles or mate problems",
		Long: fmt.Sprintf(`Have players solve EPD positions (bm, am, dm, STS points), Lichess puzzles or
mate problems, and list those that one player solves and another misses.

A puzzle takes its whole solution, or any mate that is no longer. Without a limit,
each move takes %d nodes. The same command with the same --out goes on where
it stopped, and may change --count, --themes and --jobs.`, suiteNodes),
		Example: `  sentei bench suite wac.epd hand learned cmd=stockfish --movetime 100ms
  sentei bench suite puzzles.csv hand learned --count 5000 --out runs/puzzles
  sentei bench suite mate-5-ply.sfen learned --depths 2 4 6`,
		Args: cobra.MinimumNArgs(2),
	}
	f := &suiteFlags{searcherFlags: addSearcherFlags(cmd)}
	flags := cmd.Flags()
	flags.IntVar(&f.load.Count, "count", 0,
		"draw this `number` of problems, evenly from the rating bands (default: all)")
	flags.IntVar(&f.load.Mate, "mate", 0,
		"the `number` of plies allowed to mate in a lone position (default: as a mate solver needs)")
	flags.IntVar(&f.list, "list", 10, "print this `number` of the problems that divide the players")
	flags.StringVar(&f.dir, "out", "",
		"keep the attempts and a report in this `folder`, and continue the run that it holds")
	addListFlag(cmd, &f.load.Themes, "themes", "take only the problems with any of these `themes`")
	addListFlag(cmd, &f.depths, "depths", "enter each player once for each of these search `depths`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.load.Count < 0 || f.list < 0 {
			return usagef("--count and --list cannot be negative")
		}
		if f.load.Mate < 0 || f.load.Mate > games.MaxPly || f.load.Mate > 0 && f.load.Mate%2 == 0 {
			return usagef("--mate is %d; it must be an odd number of plies below %d", f.load.Mate, games.MaxPly)
		}
		paths, err := a.rereadable(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		game, players, err := a.members(cmd.Context(), f.searcherFlags, atDepths(args[1:], f.depths), paths,
			player.Limits{Nodes: suiteNodes})
		if err != nil {
			return err
		}
		result, err := a.runSuite(cmd.Context(), game, paths[0], players, f)
		if result == nil {
			return err
		}
		finished := err == nil
		err = errors.Join(err, a.printSuite(result, f, err))
		if f.dir == "" {
			return err
		}
		return a.saveReport(cmd, game, f.dir, err, func() (*report.Page, error) {
			return report.ForSuite(result, finished)
		})
	}
	return cmd
}

// atDepths repeats each player's description with each depth.
func atDepths(players, depths []string) (expanded []string) {
	if len(depths) == 0 {
		return players
	}
	for _, player := range players {
		for _, depth := range depths {
			expanded = append(expanded, player+",depth="+depth)
		}
	}
	return expanded
}

func (a *app) runSuite(
	ctx context.Context, game *games.Game, path string, players []searchpool.Player, f *suiteFlags,
) (*suite.Result, error) {
	bar := a.progress("checking", "problems")
	f.load.Seed, f.load.Jobs, f.load.Records, f.load.Progress = a.seed, a.jobs, a.recordOptions(), bar.Update
	// Every fault is shown, since no other command would list those of the answers.
	f.load.Records.OnSkip = func(fault *records.Fault) { a.warnf("skipped %v", fault) }
	problems, err := suite.Load(ctx, game, path, f.load)
	bar.Finish()
	if err != nil {
		return nil, err
	}
	if len(problems) < f.load.Count {
		a.warnf("--count is %d, but the suite has only %d to solve", f.load.Count, len(problems))
	}
	source, err := suite.Source(ctx, game, path, f.load)
	if err != nil {
		return nil, err
	}
	bar = a.progress("solving", "attempts")
	defer bar.Finish()
	options := suite.Options{Jobs: a.jobs, Dir: f.dir, Source: source, Progress: bar.Update}
	return suite.Run(ctx, game, problems, players, options)
}

// printSuite prints the result, even of a run that workErr has cut short.
func (a *app) printSuite(result *suite.Result, f *suiteFlags, workErr error) error {
	for _, p := range result.Players {
		if p.Faults > 0 {
			a.warnf("%s crashed, stalled or moved illegally in %d problems, which count as missed", p.Name, p.Faults)
		}
	}
	if workErr != nil && f.dir != "" {
		a.notef("the finished attempts are saved in %s; the same command goes on from there", f.dir)
	}
	if workErr != nil && a.json && !errors.Is(workErr, context.Canceled) {
		return nil
	}
	return a.print(result, func(w io.Writer) {
		for _, table := range slices.Backward(result.GroupTables()) {
			writeTable(w, table)
			writeLine(w, "")
		}
		if shown := min(f.list, len(result.Differences)); shown > 0 {
			writeLine(w, "%d of the %d problems that some solve and others miss:", shown, len(result.Differences))
			writeTable(w, result.DifferenceTable(shown))
			writeLine(w, "")
		}
		writeTable(w, result.PlayerTable())
	})
}
