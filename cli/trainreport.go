package cli

import (
	"fmt"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// writeTrainingReport writes the table of a pruning model's metrics.
func writeTrainingReport(w io.Writer, game *games.Game, report learn.Report) {
	switch report.HeldOutGames {
	case report.Games:
		writeLine(w, "%d samples, all measured:\n", report.Samples)
	case 0:
		writeLine(w, "%d samples from one game, measured on the same samples:\n", report.Samples)
	default:
		writeLine(w, "%d samples from %d games, measured on %d held out:\n",
			report.Samples, report.Games, report.HeldOutGames)
	}
	if o := report.Ordering; o != nil {
		writeLine(w, "At %d nodes with %.1f quiet moves each, the first move raises alpha in %.1f%%, "+
			"and on average it takes %.2f tries. In a random order it would in %.1f%%.",
			o.Nodes, o.Moves, 100*o.First, o.Tries, 100*o.Chance)
		return
	}
	rows := [][]string{append([]string{"decision"}, metricsHeading...)}
	for _, d := range report.Decisions {
		row := trainingRow(d.Decision, fmt.Sprint(d.Samples), d.Metrics)
		if d.Measured == 0 || !d.Fitted {
			row = append(row[:2], "-", "-", "-", "-", "-", "-")
		}
		rows = append(rows, row)
	}
	if len(report.Decisions) > 1 {
		rows = append(rows, trainingRow("single moves", "", report.Metrics))
	}
	writeTable(w, rows)
	writeLine(w, "")
	// Only a learned model has several decisions, and switches for them.
	for _, d := range pruning.LearnedKind.Decisions() {
		if len(report.Decisions) > 1 && pruning.SwitchedOff(game, pruning.LearnedKind, d) {
			writeLine(w, "The decision %s is switched off in this game, unless a player has learned.%[1]s=on.", d)
		}
	}
	writeLine(w, "Integer weights changed %d of %d decisions.", report.ChangedByQuantising, report.Measured)
	if report.OwnRules != nil {
		writeOwnRules(w, report.OwnRules)
	}
}

// metricsHeading names all columns of a trainingRow but the first.
var metricsHeading = []string{"samples", "positive", "accuracy", "wrongly pruned", "wrongly kept", "AUC", "log-loss"}

func trainingRow(name, samples string, m learn.Metrics) []string {
	return append([]string{name, samples}, report.MetricsCells(m)...)
}

func writeOwnRules(w io.Writer, c *learn.OwnRules) {
	writeLine(w, "\n%s\n", report.AgainstOwnRules(c))
	rows := [][]string{{"depth", "the rules save", "they wrongly prune", "the model does"}}
	for _, row := range c.ByDepth {
		rows = append(rows, []string{
			fmt.Sprint(row.Depth), tenths(row.Rules.NodesSaved),
			tenths(row.Rules.WronglyPruned), tenths(row.Model.WronglyPruned),
		})
	}
	writeTable(w, rows)
}
