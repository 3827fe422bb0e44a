package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
)

// engineRunFlags holds the flags that apply only with --player.
type engineRunFlags struct {
	play   *playFlags
	pairs  int
	tuneAt string
	// names leaves out the flags for the game's rules.
	names []string
}

func (a *app) addEngineRunFlags(cmd *cobra.Command) *engineRunFlags {
	rules := new(cobra.Command)
	a.addRuleFlags(rules)
	names := func() (all []string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag.Name) })
		return all
	}
	before := names()
	f := &engineRunFlags{play: a.addPlayFlags(cmd)}
	cmd.Flags().IntVar(&f.pairs, "pairs", 0,
		"the `number` of pairs in the final match, for which time is set aside (default: as many as fit)")
	cmd.Flags().StringVar(&f.tuneAt, "tune-at", "",
		"collect and tune at this `limit`, such as tc=0.5+0.005 or movetime=10ms (default: the final match's)")
	f.names = slices.DeleteFunc(names(), func(name string) bool {
		return slices.Contains(before, name) || rules.Flag(name) != nil
	})
	return f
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
	cmd *cobra.Command, spec string, f *engineRunFlags, o *sentei.Options,
) (game *games.Game, err error) {
	if o.Engine, err = a.outsideEngine(spec); err != nil {
		return nil, err
	}
	if !cmd.Flag("budget").Changed && a.origins["budget"] == "" {
		o.Budget = sentei.DefaultEngineBudget
	}
	if o.Games.Pairs = f.pairs; f.pairs < 0 || f.pairs == 0 && cmd.Flag("pairs").Changed && a.resumed == nil {
		return nil, usagef("--pairs must be at least 1")
	}
	if key, value, ok := strings.Cut(f.tuneAt, "="); ok {
		if err := o.TuneLimits.Set(key, value); err != nil {
			return nil, usagef("--tune-at: %w", err)
		}
	} else if f.tuneAt != "" {
		return nil, usagef("--tune-at %q: name the limit, as in tc=0.5+0.005 or movetime=10ms", f.tuneAt)
	}
	o.Games.Players, o.Jobs = []player.Settings{o.Engine}, a.gamesAtOnce(cmd)
	return a.preparePlay(cmd, f.play, &o.Games)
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
	use := " Name it in the option SenteiModel, or compile it in."
	if m.Leader() < 0 {
		use = ""
	}
	writeLine(w, "\nThe model is %s.%s\n", oneLine(e.Kit), use)
	writeLine(w, "%s", e.Answer)
}
