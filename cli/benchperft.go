package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/bench/perftrace"
	"github.com/sentei/sentei/games"
)

type perftReport struct {
	Game     string               `json:"game"`
	Position string               `json:"position"`
	Depth    int                  `json:"depth"`
	Nodes    uint64               `json:"nodes"`
	Seconds  float64              `json:"seconds"`
	NPS      uint64               `json:"nps"`
	Divide   []bench.Branch       `json:"divide,omitzero"`
	Against  []perftrace.Standing `json:"against,omitzero"`
}

func (a *app) benchPerftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft",
		Short: "Count legal move paths",
		Long: `Count the legal move paths of a given length, on one thread and without hashing.
The moves of the last ply are counted, not made.

With --against, outside engines that know "go perft" take turns with this program,
and each gets the ratio of our speed to its own.`,
		Example: `  sentei bench perft --game chess --depth 6
  sentei bench perft --position "startpos moves 7g7f" --depth 4 --divide
  sentei bench perft --game chess --depth 6 --against cmd=stockfish --clock cpu`,
	}
	text := cmd.Flags().String("position", "startpos",
		"the `position`: startpos, a FEN or an SFEN, and any \"moves ...\"")
	depth := cmd.Flags().Int("depth", 5, "the `number` of plies in a path")
	divide := cmd.Flags().Bool("divide", false, "also give the count after each first move")
	race := addRaceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *depth < 0 || *depth > games.MaxPly {
			return usagef("--depth is %d; it must be from 0 to %d", *depth, games.MaxPly)
		}
		game, record, err := a.position(*text, clues{})
		if err != nil {
			return err
		}
		rivals, err := a.openRivals(cmd.Context(), game, race, *depth)
		if err != nil {
			return err
		}
		p := record.Final()
		bar := a.progress("counting", "moves")
		result, err := bench.Perft(cmd.Context(), p, *depth, bar.Update)
		bar.Finish()
		if err != nil {
			return err
		}
		report := perftReport{
			Game: game.Name, Position: p.String(), Depth: *depth, Nodes: result.Nodes,
			Seconds: result.Elapsed.Seconds(),
		}
		if len(rivals) > 0 {
			report.Seconds, report.Against, err = a.racePerft(cmd.Context(), record, *depth, rivals, race)
			if err != nil {
				return err
			}
		}
		if report.Seconds > 0 {
			report.NPS = uint64(float64(report.Nodes) / report.Seconds)
		}
		if *divide {
			report.Divide = append([]bench.Branch{}, result.Branches...)
		}
		return a.print(report, func(w io.Writer) {
			// Other engines print these lines in the same form, so diff can compare them.
			for _, branch := range report.Divide {
				writeLine(w, "%s: %d", branch.Move, branch.Nodes)
			}
			writeStandings(w, report.Against)
			writeLine(w, "%d nodes %.3f seconds %d nps", report.Nodes, report.Seconds, report.NPS)
		})
	}
	return cmd
}
