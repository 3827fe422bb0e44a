package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) matchCommand() *cobra.Command {
	var options selfplay.MatchOptions
	cmd := &cobra.Command{
		Use:   "match PLAYER PLAYER [PLAYER...]",
		Short: "Play colour-swapped pairs of games between players",
		Long: `Plays colour-swapped pairs of games, and reports the first player's lead.
Three or more players play a round robin, or a gauntlet.

A player is a preset with settings, or an outside UCI or USI engine: a program
(cmd=PROGRAM), or a revision to build (git=REVISION[,repo=FOLDER|URL][,build=COMMAND]).
Without a limit, games are played at --tc 1+0.01. The same command with the same
--out goes on where it stopped, and may change --pairs, --budget, --jobs, --listen
and the bounds of --sprt.`,
		Example: `  sentei match learned hand --game chess --nodes 5000 --pairs 500
  sentei match hand,futility.margin=120 hand --tc 2+0.02 --sprt 0,5 --out runs/margin
  sentei match git=my-change git=main --each option.Hash=16 --sprt 0,5 --require H1
  sentei match cmd=./new cmd=./old,option.Hash=64 --openings book.epd --tc 10+0.1`,
		Args: cobra.MinimumNArgs(2),
	}
	flags := cmd.Flags()
	flags.IntVar(&options.Pairs, "pairs", 0,
		"the `number` of pairs in each pairing (default: 100, or no limit with --sprt or --budget)")
	flags.DurationVar(&options.Budget, "budget", 0, "start no more pairs after this much playing `time`, such as 10m")
	flags.BoolVar(&options.Gauntlet, "gauntlet", false,
		"let the first player meet all the others, in place of a round robin")
	flags.StringVar(&options.Handicap, "handicap", "",
		"keep the sides, and let the first player give this `handicap`: a name such as 2-piece, a position, or first "+
			"or second for its side in --openings")
	flags.StringVar(&options.Dir, "out", "",
		"keep the games, the journal and a report in this `folder`, and continue the match that it holds")
	singles, output := addOrderFlags(cmd, &options), addMatchOutputFlags(cmd)
	test, play := addMatchTestFlags(cmd), a.addPlayFlags(cmd)
	spread := a.addSpreadFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, specs []string) (err error) {
		if options.Pairs < 0 || options.Pairs == 0 && flags.Changed("pairs") {
			return usagef("--pairs must be at least 1")
		}
		unit := "pairs"
		if *singles < 0 || *singles > 0 && flags.Changed("pairs") {
			return usagef("--single-games takes a number above zero, in place of --pairs")
		} else if *singles > 0 {
			options.Order.Singles, options.Pairs, unit = true, *singles, "games"
		}
		if options.SPRT, err = a.sprt(cmd, test); err != nil {
			return err
		}
		if test.require != "" && options.SPRT == nil {
			return usagef("--require needs a test, such as --sprt 0,5")
		}
		if options.Players, err = a.players(specs); err != nil {
			return err
		}
		game, err := a.preparePlay(cmd, play, &options)
		if err != nil {
			return err
		}
		if err := a.prepareOutput(cmd, output, game, &options); err != nil {
			return err
		}
		if spread.Idle {
			options.Jobs = 0
		}
		if options.Workers, err = a.spreadWork(spread); err != nil {
			return err
		}
		bar := a.progress("playing", unit)
		if options.Progress = func(int, int) { bar.begin() }; !a.quiet && output.style == "" {
			showStanding(bar, &options)
		}
		a.queued.followMatch(&options, 0)
		result, err := selfplay.Match(cmd.Context(), game, options)
		spread.close(err)
		bar.Finish()
		finished := err == nil
		err = a.reportMatch(result, output, options, err)
		a.require(test, result)
		// Without a result the folder was never taken, and may be another match's.
		if options.Dir == "" || result.Pairing == nil && result.Pairings == nil {
			return err
		}
		return a.saveReport(cmd, game, options.Dir, err, func() (*report.Page, error) {
			return report.ForMatch(options.Dir, finished)
		})
	}
	return cmd
}

// addOrderFlags declares the flags for other schedules than the usual, and returns --single-games.
func addOrderFlags(cmd *cobra.Command, o *selfplay.MatchOptions) *int {
	flags := cmd.Flags()
	flags.IntVar(&o.Order.Repeats, "opening-repeats", 0,
		"with --single-games, play each opening this `number` of times in a row (default: once)")
	flags.BoolVar(&o.Order.KeepSides, "no-swap", false, "with --single-games, keep the players on their sides")
	flags.BoolVar(&o.Order.Reverse, "reverse", false, "give the first player the second side in the first game")
	flags.BoolVar(&o.NoOpenings, "no-openings", false, "play every game from the initial position")
	flags.DurationVar(&o.Pause, "pause", 0, "wait this `time` before each game")
	flags.BoolVar(&o.StopOnCrash, "stop-on-crash", false,
		"end the match when an engine crashes or stalls, in place of starting it again")
	return flags.Int("single-games", 0, "play this `number` of single games in each pairing, in place of pairs")
}

// reportMatch prints the result, even of a match that err has cut short.
func (a *app) reportMatch(result selfplay.MatchResult, output *matchOutput, o selfplay.MatchOptions, err error) error {
	played := result.Pairing != nil && result.Games > 0 || len(result.Pairings) > 0 && result.Pairings[0].Games > 0
	if err != nil && !played {
		return err
	}
	if err != nil && o.Dir != "" && result.Err() == nil && a.queued == nil {
		a.notef("the finished pairs are saved; the same command goes on from there, as does: %s resume %s",
			a.name, shellWord(o.Dir))
	}
	if err != nil && a.json && !errors.Is(err, context.Canceled) {
		return err
	}
	if output.style != "" {
		whole := err == nil || result.Err() != nil
		return errors.Join(cmp.Or(err, checkFair(result)), output.lines.Finish(result, whole))
	}
	return errors.Join(cmp.Or(err, checkFair(result)), a.print(result, func(w io.Writer) {
		fmt.Fprint(w, result)
		writeCommitBlock(w, result, o.Players[0])
	}))
}

// checkFair fails a result that has no verdict for want of fairness, so that no script acts on its figures.
func checkFair(result selfplay.MatchResult) error {
	if how := result.Unfairness(); how != "" {
		return fmt.Errorf("the result is not fair: %s\nGive both a limit that they keep to, or, if odds are meant, "+
			"give one of them a limit of its own, such as depth=1", how)
	}
	return nil
}
