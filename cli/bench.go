package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/player"
)

// The default limits of a search. Plain bench goes by depth, so that its node
// count changes with any change to the search; the node limit only keeps a player
// that prunes little from taking minutes.
const (
	benchDepth     = 12
	benchMostNodes = 500_000
	speedNodes     = 100_000
)

// benchFlags are the flags that bench and bench speed share.
type benchFlags struct {
	positions string
	count     int
	stall     time.Duration
	limits    *limitFlags
}

func addBenchFlags(cmd *cobra.Command) *benchFlags {
	f := &benchFlags{limits: addLimitFlags(cmd)}
	cmd.Flags().StringVar(&f.positions, "positions", "",
		"search positions from this `file` of positions or games (default: from self-play)")
	cmd.Flags().IntVar(&f.count, "count", 0,
		"the `number` of positions (default: 32, or one for each record of --positions)")
	cmd.Flags().DurationVar(&f.stall, "stall-limit", time.Minute,
		"the `time`, beyond any time limit, after which an outside engine is given up")
	return f
}

type benchReport struct {
	Game      string  `json:"game"`
	Positions int     `json:"positions"`
	Name      string  `json:"name"`
	Nodes     uint64  `json:"nodes"`
	Seconds   float64 `json:"seconds"`
	NPS       uint64  `json:"nps"`
	Depth     float64 `json:"depth"`
}

func (a *app) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure search and move generation",
		Long: fmt.Sprintf(`Search fixed positions, and end with the line "N nodes M nps".

With one thread and no time limit, the node count is the same on every machine,
and changes when the search does. Without a limit, each search goes to depth %d
or %d nodes.`, benchDepth, benchMostNodes),
		Example: "  sentei bench --game chess\n  sentei bench --player hand,hash=64 --depth 12",
	}
	flags := addBenchFlags(cmd)
	described := cmd.Flags().String("player", "", "the `player` (default: learned, or hand if the game has no model)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		run, err := a.measureSpeed(cmd.Context(), flags, []string{*described},
			player.Limits{Depth: benchDepth, Nodes: benchMostNodes})
		if err != nil {
			return err
		}
		m := run.Players[0]
		report := benchReport{run.Game, run.Positions, m.Name, m.Nodes, m.Seconds, m.NPS, m.Depth}
		return a.print(report, func(w io.Writer) {
			writeLine(w, "%s, %s: %d positions in %.2f s, mean depth %.1f", run.Game, m.Name, run.Positions, m.Seconds,
				m.Depth)
			writeLine(w, "%d nodes %d nps", m.Nodes, m.NPS)
		})
	}
	cmd.AddCommand(a.benchPerftCommand(), a.strictly(a.benchSpeedCommand()), a.strictly(a.benchSuiteCommand()),
		a.strictly(a.benchAgreementCommand()), a.benchAblationCommand(), a.benchAlgorithmsCommand())
	return cmd
}

func (a *app) benchSpeedCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "speed PLAYER...",
		Short: "Compare the node speed of players",
		Long: fmt.Sprintf(`Compare the node speed of players, built-in or outside.

They search the same positions in turn, so that a change in the machine's load
falls on all alike. Without a limit, each search takes %d nodes.`, speedNodes),
		Example: `  sentei bench speed hand learned --clock cpu
  sentei bench speed --game chess learned cmd=stockfish`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addBenchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		run, err := a.measureSpeed(cmd.Context(), flags, specs, player.Limits{Nodes: speedNodes})
		if err != nil {
			return err
		}
		return a.print(run, func(w io.Writer) {
			rows := [][]string{{"player", "nodes", "seconds", "nps", "ratio", "depth"}}
			for _, m := range run.Players {
				rows = append(rows, []string{m.Name, fmt.Sprint(m.Nodes), fmt.Sprintf("%.2f", m.Seconds),
					fmt.Sprint(m.NPS), fmt.Sprintf("%.3f", m.Ratio), fmt.Sprintf("%.1f", m.Depth)})
			}
			writeLine(w, "%s, %d positions, %s time", run.Game, run.Positions, run.Clock)
			writeTable(w, rows)
		})
	}
	return cmd
}
