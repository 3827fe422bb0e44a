package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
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

// ballast is memory that is never touched, and only makes the collector wait. With
// nothing else alive, it would run every few hundred games and take a fifth of the time.
const ballast = 12 << 20

type recordsFlags struct {
	unique    bool
	to        string
	bookPlies int
}

func (a *app) recordsCommand() *cobra.Command {
	var f recordsFlags
	cmd := &cobra.Command{
		Use:   "records FILE...",
		Short: "Check or convert game records",
		Long: `Check game records by the rules, and print a line for each game, or with --to
the games in another format.

A file may be compressed, a folder or zip archive means the records in it, and -
is standard input. An opening book stands for walks through it, chosen by --seed.
A bad game is skipped with a warning that gives its file, line and cause.
The result is the record's own; the ending is what the rules alone say of the
final position. A format that has no place for moves gets the final position.`,
		Example: `  sentei records games.pgn.gz
  sentei records --strict --json kifu/
  sentei records --unique --to csa --out all.csa kifu/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return a.checkRecords(cmd.Context(), paths, f)
		},
	}
	names := records.FormatNames(a.games...)
	cmd.Flags().BoolVar(&f.unique, "unique", false, "drop a game with the same start and moves as an earlier one")
	cmd.Flags().StringVar(&f.to, "to", "",
		"write the games in this `format`: "+strings.Join(names, ", ")+" (default: by the extension of --out)")
	cmd.Flags().IntVar(&f.bookPlies, "book-plies", records.DefaultBookPlies,
		"walk this `number` of plies into a .bin or .db opening book")
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) checkRecords(ctx context.Context, paths []string, f recordsFlags) (err error) {
	format, err := a.wantedFormat(f.to)
	if err != nil {
		return err
	}
	if f.bookPlies < 1 {
		return usagef("--book-plies must be at least 1")
	}
	options := records.Options{Strict: a.strict, Games: a.games, BookPlies: f.bookPlies, Seed: a.seed}
	// Standard input is read as it comes, since it may be larger than the disk. But
	// an archive has its index at its end.
	streaming := slices.Contains(paths, "-")
	if streaming {
		stdin := bufio.NewReader(interruptible(ctx, a.stdin))
		start, _ := stdin.Peek(4)
		a.stdin, streaming = stdin, !records.IsArchive(start)
	}
	shown := clues{records: slices.Clone(paths)}
	for i, path := range paths {
		if path != "-" || !streaming {
			copies, err := a.rereadable(ctx, path)
			if err != nil {
				return err
			}
			shown.records[i] = copies[0]
		} else if options.Stdin == nil {
			var game *games.Game
			game, options.Stdin = records.DetectStream(a.stdin, a.games)
			if game != nil && a.gameName == "" && i == 0 {
				shown.name = game.Name
			}
		}
	}
	game, err := a.game(shown)
	if err != nil {
		return err
	}

	output, err := a.newConverter(game, format)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, output.flush()) }()

	defer runtime.KeepAlive(make([]byte, ballast))

	bar := a.progress("reading", "KiB")
	defer bar.Finish()
	var file string
	var read, plies, skipped, duplicates int
	var seen records.Seen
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
		if f.unique && !seen.Add(record) {
			duplicates++
			continue
		}
		if err := output.write(file, record); err != nil {
			return err
		}
		read++
		plies += len(record.Moves)
	}
	bar.Finish()
	var dropped string
	if f.unique {
		dropped = fmt.Sprintf(" %d dropped as duplicates,", duplicates)
	}
	a.notef("%s: %d read, %d skipped,%s %d plies", game.Name, read, skipped, dropped, plies)
	return nil
}
