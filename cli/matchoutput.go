package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/cli/internal/fastchess"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/selfplay"
)

// matchOutput holds the flags for what a match writes besides its folder and its table.
type matchOutput struct {
	saving                         selfplay.Saving
	notes, games, positions, style string
	overwrite                      []string
	lines                          fastchess.Lines
}

func addMatchOutputFlags(cmd *cobra.Command) *matchOutput {
	f, flags := new(matchOutput), cmd.Flags()
	flags.StringVar(&f.games, "games-out", "", "append the games to this `file`, as PGN or CSA")
	flags.StringVar(&f.positions, "positions-out", "",
		"append each game's last position to this `file`, as EPD or SFEN")
	flags.StringArrayVar(&f.overwrite, "overwrite", nil,
		"start this `output` afresh: games, positions or log; may be repeated")
	config.Mark(flags.Lookup("overwrite"), config.CommandLineOnly)
	flags.StringVar(&f.saving.Event, "event", "", "the `text` of saved games' Event tag (default: Sentei match)")
	flags.StringVar(&f.saving.Site, "site", "", "the `text` of saved games' Site tag")
	flags.StringVar(&f.notes, "notes", "nodes",
		"the `figures` that follow a saved move's score, depth and time: any of "+
			"nodes,seldepth,timeleft,latency,nps,hashfull,tbhits,pv; or none for bare moves")
	flags.StringArrayVar(&f.saving.NoteLines, "note-lines", nil,
		"save with each move the engine's last line that matches this regular `expression`; may be repeated")
	flags.StringVar(&f.style, "lines", "",
		"print games and standings as this `runner` does, in place of the table: fastchess or cutechess")
	flags.IntVar(&f.lines.RatingInterval, "rating-interval", 10,
		"with --lines, print Elo after this `number` of pairs (fastchess) or games (cutechess); 0 for only at the end")
	flags.IntVar(&f.lines.ScoreInterval, "score-interval", 1,
		"with --lines cutechess, print the score after this `number` of games; 0 for only at the end")
	return f
}

// prepareOutput sets the options' Saving, Started and Counted.
func (a *app) prepareOutput(cmd *cobra.Command, f *matchOutput, game *games.Game, o *selfplay.MatchOptions) error {
	f.lines.Out, f.lines.Runner, f.lines.Game, f.lines.Options = printer{a}, fastchess.Runner(f.style), game, o
	switch {
	case f.style != "" && f.lines.Runner != fastchess.Fastchess && f.lines.Runner != fastchess.Cutechess:
		return usagef("--lines %q: want %s or %s", f.style, fastchess.Fastchess, fastchess.Cutechess)
	case f.style != "" && a.json:
		return usagef("give --lines or --json, not both")
	case min(f.lines.RatingInterval, f.lines.ScoreInterval) < 0:
		return usagef("--rating-interval and --score-interval cannot be negative")
	case f.style == "" && (cmd.Flag("rating-interval").Changed || cmd.Flag("score-interval").Changed):
		return usagef("--rating-interval and --score-interval need --lines")
	}
	o.Saving = f.saving
	o.Saving.Notes = append([]string{}, strings.Fields(strings.ReplaceAll(f.notes, ",", " "))...)
	for _, output := range f.overwrite {
		if !slices.Contains([]string{"games", "positions", "log"}, output) {
			return usagef("--overwrite %q: want games, positions or log", output)
		}
	}
	if log, ok := o.Log.(*os.File); ok && slices.Contains(f.overwrite, "log") {
		if err := emptyFile(log); err != nil {
			return fmt.Errorf("--log: %w", err)
		}
	}

	var sinks []func([]selfplay.CountedGame, selfplay.MatchResult) error
	for _, output := range []struct {
		name, path string
		write      func(io.Writer, *games.Game, games.Record) error
	}{{"games", f.games, records.Write}, {"positions", f.positions, writeLastPosition}} {
		if output.path == "" {
			continue
		}
		file, err := a.openToAppend(output.path)
		if err != nil {
			return fmt.Errorf("--%s-out: %w", output.name, err)
		}
		// What the file holds stays until there is something to replace it.
		stale := slices.Contains(f.overwrite, output.name)
		sinks = append(sinks, func(counted []selfplay.CountedGame, _ selfplay.MatchResult) (err error) {
			var text bytes.Buffer
			for _, played := range counted {
				err = errors.Join(err, output.write(&text, game, played.Record))
			}
			if err == nil && stale {
				err, stale = emptyFile(file), false
			}
			if err == nil {
				_, err = file.Write(text.Bytes())
			}
			return err
		})
	}
	// A script that has seen a game's line may look for it in the files.
	if f.style != "" {
		a.survivePipes()
		o.Started, sinks = f.lines.Started, append(sinks, f.lines.Counted)
	}
	if len(sinks) > 0 {
		o.Counted = func(counted []selfplay.CountedGame, result selfplay.MatchResult) (err error) {
			for i := 0; i < len(sinks) && err == nil; i++ {
				err = sinks[i](counted, result)
			}
			return err
		}
	}
	return nil
}

// emptyFile goes by the name, since Windows cannot cut a file that is open to append.
func emptyFile(file *os.File) error {
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return os.Truncate(file.Name(), 0)
}

func writeLastPosition(w io.Writer, game *games.Game, record games.Record) error {
	for _, format := range game.Formats {
		if format.Name == "epd" {
			return format.Write(w, games.Record{Start: record.Final()})
		}
	}
	_, err := fmt.Fprintln(w, record.Final())
	return err
}

// printer writes results as they come.
type printer struct{ *app }

func (p printer) Write(text []byte) (int, error) {
	_, err := io.WriteString(p.stdout, harmless(string(text)))
	return len(text), err
}
