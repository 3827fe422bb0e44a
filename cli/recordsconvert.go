package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/config/suggest"
)

// wantedFormat returns the name of the format that --to gives, or else the
// extension of --out. It is "" if the records are only to be checked.
func (a *app) wantedFormat(to string) (string, error) {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(a.resultPath), "."))
	if slices.Contains(records.PackedExtensions(), extension) {
		return "", usagef("--out %s: the output is not compressed; leave out .%s, or pipe the output to a compressor",
			a.resultPath, extension)
	}
	if to == "" {
		return a.formatOfExtension(extension)
	}
	if _, ok := records.FormatNamed(to, a.games...); !ok {
		names := records.FormatNames(a.games...)
		return "", usagef("--to %q is not one of %s%s", to, strings.Join(names, ", "), suggest.Hint(to, names))
	}
	if a.json && a.origins["json"] == "" {
		return "", usagef("--to and --json cannot both be given")
	}
	return to, nil
}

// formatOfExtension keeps the table out of a file whose name promises records.
func (a *app) formatOfExtension(extension string) (string, error) {
	// A .txt file is as likely to be meant for the table.
	if a.json || extension == "txt" {
		return "", nil
	}
	if format, ok := records.FormatNamed(extension, a.games...); ok {
		return format.Name, nil
	}
	for _, game := range a.games {
		isBook := game.BookFormat != nil && game.BookFormat.Extension == extension
		if isBook || slices.Contains(game.Extensions, extension) {
			return "", usagef("--out %s: .%s files can be read but not written; choose a format with --to: %s",
				a.resultPath, extension, strings.Join(records.FormatNames(game), ", "))
		}
	}
	return "", nil
}

// converter writes records to standard output: in a format, or as checked.
type converter struct {
	app *app
	// format is zero if the records are only checked.
	format   games.Format
	output   *bufio.Writer
	text     bytes.Buffer
	replayer records.Replayer
	lastFile string
	// warned means that the user knows of lost variations.
	warned bool
}

func (a *app) newConverter(game *games.Game, name string) (*converter, error) {
	format, ok := records.FormatNamed(name, game)
	if name == "" {
		format = games.Format{}
	} else if !ok {
		return nil, usagef("%s records cannot be written as %s, only as %s", game.Name, name,
			strings.Join(records.FormatNames(game), ", "))
	}
	return &converter{app: a, format: format, output: bufio.NewWriterSize(a.stdout, 64<<10)}, nil
}

func (c *converter) write(file string, record games.Record) (err error) {
	if c.text.Reset(); c.format.Write != nil {
		err = c.format.Write(&c.text, record)
	} else {
		err = c.describe(file, record)
	}
	if err != nil {
		return &records.Fault{File: file, Line: record.Line, Err: err}
	}
	if c.format.Write != nil && !c.warned &&
		slices.ContainsFunc(record.Variations, func(v games.Variation) bool { return v.Format != c.format.Name }) {
		c.warned = true
		c.app.warnf("%s, line %d: variations are left out; only PGN to PGN and KIF to KIF keep them",
			file, record.Line)
	}
	// The buffer keeps its first error for flush.
	if c.app.sharedScreen {
		c.app.console.Clear()
		_, _ = c.output.WriteString(harmless(c.text.String()))
	} else if _, err := c.output.Write(c.text.Bytes()); err == nil {
		return nil
	}
	return c.flush()
}

func (c *converter) describe(file string, record games.Record) error {
	final := c.replayer.Final(record)
	checked := checkedRecord{
		File: file, Line: record.Line, Plies: len(record.Moves), Final: final.String(),
		Result: record.Outcome.Result.String(), Ending: final.Outcome().Ending.String(),
	}
	if c.app.json {
		checked.Start = record.Start.String()
		return writeJSON(&c.text, checked)
	}
	// The columns are fixed, because the rows are printed as they are read.
	const row = "%7v  %5v  %-7s  %-21s  %s"
	if file != c.lastFile {
		c.lastFile = file
		writeLine(&c.text, "%s:", oneLine(file))
		writeLine(&c.text, row, "line", "plies", "result", "ending", "final position")
	}
	writeLine(&c.text, row, checked.Line, checked.Plies, checked.Result, checked.Ending, checked.Final)
	return nil
}

func (c *converter) flush() error {
	if err := c.output.Flush(); err != nil {
		return fmt.Errorf("write the records: %w", err)
	}
	return nil
}
