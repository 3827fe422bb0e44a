package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
)

// addNamedPlayFlags is addPlayFlags, and also returns the names of the flags, other than those for the game's rules.
func (a *app) addNamedPlayFlags(cmd *cobra.Command) (f *playFlags, added []string) {
	rules := new(cobra.Command)
	a.addRuleFlags(rules)
	names := func() (all []string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag.Name) })
		return all
	}
	before := names()
	f = a.addPlayFlags(cmd)
	return f, slices.DeleteFunc(names(), func(name string) bool {
		return slices.Contains(before, name) || rules.Flag(name) != nil
	})
}

// refuseFlags allows what the config file sets, since that may be meant for other runs.
func (a *app) refuseFlags(cmd *cobra.Command, names []string) error {
	for _, name := range names {
		if cmd.Flag(name).Changed && a.origins[name] == "" && a.resumed == nil {
			return usagef("--%s applies only with --player; the built-in search's run plans its own games", name)
		}
	}
	return nil
}

// outsideEngine reads a player that must be one.
func (a *app) outsideEngine(spec string) (player.Settings, error) {
	player, err := a.player(spec)
	if err == nil && player.Command == "" {
		err = usagef("%q is a built-in player; an engine with the kit is cmd=PROGRAM", spec)
	}
	return player, err
}

func (a *app) prepareEngineRun(
	cmd *cobra.Command, spec string, play *playFlags, o *sentei.Options,
) (game *games.Game, err error) {
	if o.Engine, err = a.outsideEngine(spec); err != nil {
		return nil, err
	}
	if !cmd.Flag("budget").Changed && a.origins["budget"] == "" {
		o.Budget = sentei.DefaultEngineBudget
	}
	o.Games.Players, o.Jobs = []player.Settings{o.Engine}, a.gamesAtOnce(cmd)
	return a.preparePlay(cmd, play, &o.Games)
}

func writeEngineRun(w io.Writer, result sentei.Result) {
	e, m := result.Engine, result.Matches[0]
	writeLine(w, "The ordering puts a right move first at %.0f%% of %d held-out nodes, among %.0f quiet moves.\n",
		100*e.Ordering.First, e.Ordering.Nodes, e.Ordering.Moves)
	writeTrainingReport(w, &games.Game{Name: e.Name}, result.Report)
	if c := result.Calibration; c != nil {
		writeLine(w, "%s", (*report.Calibration)(c).Text())
	}
	rows := [][]string{{"player", "won", "drawn", "lost", "M nodes/s", "depth"}}
	for i, p := range m.Players {
		results := [2]int{m.Wins, m.Losses}
		rows = append(rows, []string{
			p.Name, fmt.Sprint(results[i]), fmt.Sprint(m.Draws), fmt.Sprint(results[1-i]),
			fmt.Sprintf("%.2f", p.NPS/1e6), fmt.Sprintf("%.1f", p.Depth),
		})
	}
	writeLine(w, "")
	writeTable(w, rows)
	writeLine(w, "\nThe model is %s. Name it in the option SenteiModel, or compile it in.\n", oneLine(e.Kit))
	writeLine(w, "%s", e.Answer)
}
