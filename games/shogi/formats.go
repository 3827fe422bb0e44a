package shogi

import (
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

func formats() []games.Format {
	return []games.Format{
		{Name: "csa", Extension: "csa", Write: writeCSA},
		// Programs expect Shift_JIS of a .kif file, and UTF-8 of a .kifu file.
		{Name: "kif", Extension: "kifu", Write: writeKIF},
		{Name: "sfen", Extension: "sfen", Write: writeSFEN},
		{Name: "usi", Extension: "usi", Write: writeUSI},
	}
}

// writeSFEN writes a record's final position.
func writeSFEN(w io.Writer, record games.Record) error {
	if _, err := fmt.Fprintln(w, record.Final()); err != nil {
		return fmt.Errorf("writing SFEN: %w", err)
	}
	return nil
}

// writeUSI writes the command that gives an engine the game.
func writeUSI(w io.Writer, record games.Record) error {
	line := (&games.Game{Start: start}).FormatLine(record)
	if !strings.HasPrefix(line, "startpos") {
		line = "sfen " + line
	}
	if _, err := fmt.Fprintln(w, "position", line); err != nil {
		return fmt.Errorf("writing USI: %w", err)
	}
	return nil
}

// toWrite returns what CSA and KIF take from a record in the same way.
func toWrite(record games.Record, first *position) kifu.Game {
	return kifu.Game{
		Players: record.Players, Tags: record.Tags, Start: first.diagram(),
		Notes: record.Notes, Comments: record.Comments,
	}
}
