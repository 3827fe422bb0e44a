package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/algorithms"
)

const deepestAlgorithm = 64

func (a *app) benchAlgorithmsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "algorithms",
		Short: "Compare minimax, negamax, alpha-beta and each refinement",
		Long: `Search one position by minimax, negamax and alpha-beta, then add each refinement
in turn, and print the score, the nodes and the processor time at every depth.
It fails if the exact methods differ on a score.`,
		Example: `  sentei bench algorithms --game chess --position "startpos moves e2e4"
  sentei bench algorithms --depth 8 --max-nodes 50000000`,
	}
	var options algorithms.Options
	flags := cmd.Flags()
	text := flags.String("position", "startpos", "the `position`: startpos, a FEN or an SFEN, and any \"moves ...\"")
	flags.IntVar(&options.Depth, "depth", algorithms.DefaultDepth, "the last depth, as a `number` of plies")
	most := flags.Int("max-nodes", algorithms.DefaultMostNodes,
		"end a method's row at the depth that needs more than this `number` of nodes")
	flags.StringVar(&options.Evaluator, "eval", "", "the `name` of the evaluator (default: the game's first)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if options.Depth < 1 || options.Depth > deepestAlgorithm || *most < 1 {
			return usagef("--depth must be from 1 to %d, and --max-nodes at least 1", deepestAlgorithm)
		}
		game, record, err := a.position(*text, clues{})
		if err != nil {
			return err
		}
		if _, err := game.Evaluation(options.Evaluator); err != nil {
			return usageError{err}
		}
		bar := a.progress("searching", "methods")
		options.MostNodes, options.Progress = uint64(*most), bar.Update
		result, err := algorithms.Compare(cmd.Context(), game, record.Final(), options)
		bar.Finish()
		if err != nil {
			return err
		}
		return errors.Join(a.print(result, func(w io.Writer) { writeAlgorithms(w, result) }), result.Check())
	}
	return cmd
}

func writeAlgorithms(w io.Writer, r *algorithms.Result) {
	writeLine(w, "%s, %s", r.Game, r.Position)
	for _, table := range []struct {
		name string
		cell func(algorithms.Cell) string
	}{
		{"score", func(c algorithms.Cell) string { return fmt.Sprint(c.Score) }},
		{"nodes", func(c algorithms.Cell) string { return fmt.Sprint(c.Nodes) }},
		{"milliseconds", func(c algorithms.Cell) string { return fmt.Sprintf("%.2f", 1000*c.Seconds) }},
	} {
		rows := [][]string{{table.name + " at depth", "exact"}}
		for _, m := range r.Methods {
			rows = append(rows, []string{m.Name, map[bool]string{true: "yes", false: "no"}[m.Exact]})
		}
		for depth := 1; depth <= r.Depth; depth++ {
			rows[0] = append(rows[0], fmt.Sprint(depth))
			for i, m := range r.Methods {
				cell := "-"
				if depth <= len(m.Depths) {
					cell = table.cell(m.Depths[depth-1])
				}
				rows[i+1] = append(rows[i+1], cell)
			}
		}
		writeLine(w, "")
		writeTable(w, rows)
	}
}
