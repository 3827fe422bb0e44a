package records

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

const longestLine = 16 << 20

// Formats returns the game's formats, or else the one of a line for each game.
func Formats(game *games.Game) []games.Format {
	if len(game.Formats) > 0 {
		return game.Formats
	}
	write := func(w io.Writer, record games.Record) error { return writeLine(w, game, record) }
	return []games.Format{{Name: "line", Extension: extensions(game)[0], Write: write}}
}

// FormatNames lists the formats that any of the games can write.
func FormatNames(available ...*games.Game) (names []string) {
	for _, game := range available {
		for _, format := range Formats(game) {
			if !slices.Contains(names, format.Name) {
				names = append(names, format.Name)
			}
		}
	}
	return names
}

// FormatNamed finds a format by its name or its extension.
func FormatNamed(name string, available ...*games.Game) (games.Format, bool) {
	for _, game := range available {
		for _, format := range Formats(game) {
			if strings.EqualFold(name, format.Name) || strings.EqualFold(name, format.Extension) {
				return format, true
			}
		}
	}
	return games.Format{}, false
}

// Extension returns the extension, without the dot, of what Write writes.
func Extension(game *games.Game) string { return Formats(game)[0].Extension }

// Write writes one game in the first of Formats. Games can be concatenated, and
// Read reads them back.
func Write(w io.Writer, game *games.Game, record games.Record) error {
	return Formats(game)[0].Write(w, record)
}

func writeLine(w io.Writer, game *games.Game, record games.Record) error {
	line := game.FormatLine(record)
	// A line has no other place for a result that the rules do not give.
	if outcome := record.Outcome; outcome.Result != games.Undecided {
		line += fmt.Sprintf(" # %v %v", outcome.Result, outcome.Ending)
	}
	_, err := fmt.Fprintln(w, line)
	return err
}

func parse(game *games.Game, text io.Reader) iter.Seq2[games.Record, error] {
	if game.ReadRecords != nil {
		return game.ReadRecords(text)
	}
	return func(yield func(games.Record, error) bool) {
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, longestLine)
		number := 1
		for ; lines.Scan(); number++ {
			line := strings.TrimSpace(lines.Text())
			// A position may itself start with '#', so a comment needs a space.
			if line == "" || line == "#" || strings.HasPrefix(line, "# ") {
				continue
			}
			record, err := parseLine(game, line)
			if record.Line = number; err != nil {
				err = &games.RecordError{Line: number, Err: err}
			}
			if !yield(record, err) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(games.Record{}, fmt.Errorf("line %d: %w", number, err))
		}
	}
}

// parseLine reads "POSITION [moves MOVE...] [# RESULT [ENDING]]".
func parseLine(game *games.Game, line string) (games.Record, error) {
	line, comment, _ := strings.Cut(line, " # ")
	record, err := game.ParseLine(line)
	if err != nil {
		return games.Record{}, err
	}
	record.Outcome = record.Final().Outcome()
	words := strings.Fields(comment)
	for _, result := range []games.Result{games.FirstWins, games.SecondWins, games.Draw} {
		if len(words) > 0 && words[0] == result.String() {
			record.Outcome = games.Outcome{Result: result}
			if len(words) == 2 && words[1] != games.NoEnding.String() {
				record.Outcome.Ending = games.Ending(words[1])
			}
		}
	}
	return record, nil
}
