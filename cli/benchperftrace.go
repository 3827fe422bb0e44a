package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/perftrace"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

const mostRounds = 10_000

// raceFlags are the flags with which bench perft times outside engines.
type raceFlags struct {
	against []string
	clock   limitFlags
	options perftrace.Options
}

func addRaceFlags(cmd *cobra.Command) *raceFlags {
	f := new(raceFlags)
	addListFlag(cmd, &f.against, "against",
		"also time the \"go perft\" of these outside `engines`, such as cmd=stockfish")
	cmd.Flags().IntVar(&f.options.Rounds, "rounds", 5, "the `number` of times that each program counts, with --against")
	cmd.Flags().StringVar(&f.clock.clock, "clock", "wall",
		"the `kind` of time to count, with --against: wall, or cpu on a shared machine")
	cmd.Flags().DurationVar(&f.options.Timeout, "stall-limit", 5*time.Minute,
		"the `time` after which an outside engine is given up")
	return f
}

// openRivals returns engines that last until the command ends.
func (a *app) openRivals(
	ctx context.Context, game *games.Game, f *raceFlags, depth int,
) (engines []*protocol.Engine, err error) {
	if _, f.options.CPUClock, err = a.limits(&f.clock); err != nil {
		return nil, err
	}
	if o := f.options; len(f.against) > 0 && (o.Rounds < 1 || o.Rounds > mostRounds || o.Timeout <= 0 || depth < 1) {
		return nil, usagef("with --against, --rounds must be from 1 to %d, and --depth and --stall-limit above zero",
			mostRounds)
	}
	specs, err := a.players(f.against)
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		player, err := spec.Open(ctx, game)
		if err != nil {
			return nil, err
		}
		a.cleanups = append(a.cleanups, func() { _ = player.Close() })
		engine, outside := player.(*protocol.Engine)
		if !outside {
			return nil, usagef("--against takes outside engines, such as cmd=stockfish, and %s is built in", spec.Name)
		}
		engines = append(engines, engine)
	}
	return engines, nil
}

// racePerft returns our median time, and the engines' standings.
func (a *app) racePerft(
	ctx context.Context, line games.Record, depth int, engines []*protocol.Engine, f *raceFlags,
) (float64, []perftrace.Standing, error) {
	bar := a.progress("timing", "counts")
	defer bar.Finish()
	f.options.Progress = bar.Update
	standings, err := perftrace.Run(ctx, line, depth, engines, f.options)
	if err != nil {
		return 0, nil, err
	}
	for _, s := range standings[1:] {
		if s.Nodes != standings[0].Nodes {
			a.warnf("%s counts %d paths and this program %d, so their rules differ", s.Name, s.Nodes,
				standings[0].Nodes)
		}
	}
	return standings[0].Seconds, standings[1:], nil
}

func writeStandings(w io.Writer, standings []perftrace.Standing) {
	if len(standings) == 0 {
		return
	}
	rows := [][]string{{"engine", "nodes", "seconds", "our speed over its own", "lowest", "highest"}}
	for _, s := range standings {
		rows = append(rows, []string{s.Name, fmt.Sprint(s.Nodes), fmt.Sprintf("%.3f", s.Seconds),
			fmt.Sprintf("%.2f", s.Ratio), fmt.Sprintf("%.2f", s.Lowest), fmt.Sprintf("%.2f", s.Highest)})
	}
	writeTable(w, rows)
}
