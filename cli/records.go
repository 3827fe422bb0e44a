package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/records"
)

// checkedRecord is a line of "records --json".
type checkedRecord struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Plies  int    `json:"plies"`
	Start  string `json:"start"`
	Final  string `json:"final"`
	Result string `json:"result"`
	Ending string `json:"ending"`
}

func (a *app) recordsCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use:   "records FILE...",
		Short: "Check game records",
		Long: `Check game records by the rules, and print a line for each game.

A file may be compressed, a folder means the records in it, and - is standard
input. A bad game is skipped with a warning that gives its file, line and cause.
The result is the record's own; the ending is what the rules alone say of the
final position.`,
		Example: "  sentei records games.pgn.gz\n  sentei records --strict --json kifu/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return a.checkRecords(cmd.Context(), paths, strict)
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail at the first bad game")
	return cmd
}

func (a *app) checkRecords(ctx context.Context, paths []string, strict bool) error {
	options := records.Options{Strict: strict, Games: a.games}
	// Standard input is read as it comes, since it may be larger than the disk.
	shown := clues{records: slices.Clone(paths)}
	for i, path := range paths {
		if path != "-" {
			copies, err := a.rereadable(ctx, path)
			if err != nil {
				return err
			}
			shown.records[i] = copies[0]
		} else if options.Stdin == nil {
			var game *games.Game
			game, options.Stdin = records.DetectStream(interruptible(ctx, a.stdin), a.games)
			if game != nil && a.gameName == "" && i == 0 {
				shown.name = game.Name
			}
		}
	}
	game, err := a.game(shown)
	if err != nil {
		return err
	}

	bar := a.progress("reading", "KiB")
	defer bar.Finish()
	var file, lastFile string
	var read, plies, skipped int
	options.Progress = bar.Update
	options.OnFile = func(name string) { file = a.usersNames(name) }
	options.OnSkip = func(fault *records.Fault) {
		skipped++
		a.say("warning: skipped " + fault.Error())
	}
	for record, err := range records.Read(ctx, game, shown.records, options) {
		if err != nil {
			return err
		}
		if err := a.printRecord(file, record, file != lastFile); err != nil {
			return err
		}
		lastFile = file
		read++
		plies += len(record.Moves)
	}
	bar.Finish()
	a.notef("%s: %d read, %d skipped, %d plies", game.Name, read, skipped, plies)
	return nil
}

func (a *app) printRecord(file string, record games.Record, first bool) error {
	final := record.Final()
	checked := checkedRecord{
		File: file, Line: record.Line, Plies: len(record.Moves),
		Start: record.Start.String(), Final: final.String(),
		Result: record.Outcome.Result.String(), Ending: final.Outcome().Ending.String(),
	}
	return a.print(checked, func(w io.Writer) {
		// The columns are fixed, because the rows are printed as they are read.
		const row = "%7v  %5v  %-7s  %-21s  %s"
		if first {
			writeLine(w, "%s:", oneLine(file))
			writeLine(w, row, "line", "plies", "result", "ending", "final position")
		}
		writeLine(w, row, checked.Line, checked.Plies, checked.Result, checked.Ending, checked.Final)
	})
}
