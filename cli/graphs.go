package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/atomicfile"
	"github.com/sentei/sentei/internal/lab/blunder"
	"github.com/sentei/sentei/internal/report"
)

func (a *app) graphsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graphs POSITION",
		Short: "Draw a chess position's activity and mobility graphs",
		Long: `Print the board features of "train blunder" for a chess position, and draw the
two graphs that they are read from: which pieces attack and defend which, and
where each piece can go.`,
		Example: `  sentei graphs 'startpos moves e2e4 d7d5' --report graphs.html
  sentei graphs '8/8/8/8/5pk1/4P3/6N1/5K2 w - - 0 1' --dot`,
		Args: cobra.ExactArgs(1),
	}
	page := cmd.Flags().String("report", "", "draw both graphs on boards in this HTML `file`")
	dot := cmd.Flags().Bool("dot", false, "print both graphs for Graphviz")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dot && a.json {
			return usagef("--dot and --json both say what to print; give one of them")
		}
		if *page != "" && filepath.Clean(*page) == filepath.Clean(a.resultPath) {
			return usagef("--report and --out name the same file")
		}
		// A bare "startpos" means the game that has graphs, whatever the default.
		var hint clues
		for _, game := range a.games {
			if a.gameName == "" && blunder.Supports(game) == nil {
				hint.name = game.Name
			}
		}
		game, line, err := a.position(args[0], hint)
		if err != nil {
			return err
		}
		diagram, err := blunder.Draw(game, line.Final())
		if err != nil {
			return usageError{err}
		}
		if *page != "" {
			err := atomicfile.Write(*page, func(w io.Writer) error { return report.ForGraphs(diagram).Write(w, a.reportOrigin(cmd, game)) })
			if err != nil {
				return err
			}
		}
		if *dot {
			return diagram.WriteDOT(a.stdout)
		}
		return a.print(diagram, func(w io.Writer) {
			rows := [][]string{{"feature", game.Display.Sides[0], game.Display.Sides[1]}}
			for _, f := range diagram.Features {
				rows = append(rows, []string{f.Name, fmt.Sprint(f.Sides[0]), fmt.Sprint(f.Sides[1])})
			}
			writeTable(w, rows)
		})
	}
	return cmd
}
