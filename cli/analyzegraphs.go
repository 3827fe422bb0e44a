package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/lab/blunder"
	"github.com/sentei/sentei/internal/ui/report"
)

// drawGraphs is "analyze --graphs".
func (a *app) drawGraphs(cmd *cobra.Command, args []string, f *analyzeFlags) error {
	if len(args) != 1 {
		return usagef("--graphs takes one position; put it in quotes")
	}
	if f.to != "" && (f.to != "dot" || a.json) {
		return usagef("--graphs prints a table, or else --json or --to dot")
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
	if f.report != "" {
		err := atomicfile.Write(f.report, func(w io.Writer) error {
			return report.ForGraphs(diagram).Write(w, a.reportOrigin(cmd, game))
		})
		if err != nil {
			return err
		}
	}
	if f.to != "" {
		return report.WriteDOT(a.stdout, diagram)
	}
	return a.print(diagram, func(w io.Writer) {
		rows := [][]string{{"feature", game.Display.Sides[0], game.Display.Sides[1]}}
		for _, count := range diagram.Features {
			rows = append(rows, []string{count.Name, fmt.Sprint(count.Sides[0]), fmt.Sprint(count.Sides[1])})
		}
		writeTable(w, rows)
	})
}
