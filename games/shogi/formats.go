package shogi

import (
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// A new format needs its parser or writer, its lines in this file, and, to be read,
// a case in kifu.Sniff.

// extensions lists those of the files that can be read.
func extensions() []string {
	return []string{"csa", "kif", "kifu", "ki2", "ki2u", "psn", "sfen", "usi"}
}

// gameReaders returns a new reader for each format in which a game has several lines.
func gameReaders(kif *kifu.KIFParser) map[kifu.Format]*gameReader {
	csa, psn := new(kifu.CSAParser), &kifu.PSNParser{ReadSFEN: readSFEN}
	return map[kifu.Format]*gameReader{
		kifu.CSA:      newGameReader(csa, csa.Finish, replayCSA),
		kifu.Japanese: newGameReader(kif, kif.Finish, replayKIF),
		kifu.PSN:      newGameReader(psn, psn.Finish, replayPSN),
	}
}

// replayPSN tells apart the two things that Jishogi means: a declaration and a draw.
func replayPSN(game *kifu.KIFGame) (games.Record, error) {
	record, err := replayKIF(game)
	if err == nil && game.MayBeDeclared {
		if final := record.Final().(*position); final.CanDeclare() {
			record.Outcome = games.Outcome{Result: games.WinFor(final.side), Ending: games.Declaration}
		}
	}
	return record, err
}

// formats lists those that can be written.
func formats() []games.Format {
	return []games.Format{
		{Name: "csa", Extension: "csa", Write: writeCSA},
		// Programs expect Shift_JIS of a .kif file, and UTF-8 of a .kifu file.
		{Name: "kif", Extension: "kifu", Write: writeKIF},
		{Name: "sfen", Extension: "sfen", Write: writeSFEN},
		{Name: "usi", Extension: "usi", Write: writeUSI},
	}
}

func unreadFormats() map[string]string {
	return map[string]string{
		"sbk": "a ShogiGUI book; convert it to YaneuraOu's .db format, with BookConv for example",
		"ybb": "a binary YaneuraOu book; make it a .db with convert_ybb_to_db.py of YaneuraOu-ScriptCollection",
		"bin": "named like an Apery book or packed training data; make such a book a .db with " +
			"convert_from_apery.py of YaneuraOu-ScriptCollection",
		"jkf":  "in JSON Kifu Format; open it in ShogiHome and save it as KIF or CSA",
		"json": "JSON; if that is JSON Kifu Format, open it in ShogiHome as a .jkf file and save it as KIF or CSA",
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
		Notes: record.Notes, Comments: record.Comments, Intro: record.Intro, Variations: record.Variations,
	}
}
