package shogi

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

func formats() []games.Format {
	return []games.Format{
		{Name: "csa", Extension: "csa", Write: writeRecord},
		// Programs expect Shift_JIS of a .kif file, and UTF-8 of a .kifu file.
		{Name: "kif", Extension: "kifu", Write: writeKIF},
		{Name: "sfen", Extension: "sfen", Write: writeSFEN},
		{Name: "usi", Extension: "usi", Write: writeUSI},
	}
}

func writeKIF(w io.Writer, record games.Record) error {
	first, ok := record.Start.(*position)
	if !ok {
		return errors.New("writing KIF: the record does not start from a shogi position")
	}
	game := kifu.KIFGame{
		Game:   kifu.Game{Players: record.Players, Tags: record.Tags, Start: first.diagram(), Notes: record.Notes},
		Stated: record.Outcome,
	}
	previous := games.NoMove
	for _, m := range record.Moves {
		game.Phrases, previous = append(game.Phrases, phraseOf(m, previous)), m
	}
	text, err := game.KIF()
	if err == nil {
		_, err = w.Write(text)
	}
	if err != nil {
		return fmt.Errorf("writing KIF: %w", err)
	}
	return nil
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
