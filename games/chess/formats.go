package chess

import (
	"strings"

	"github.com/sentei/sentei/games"
)

// A new format needs its parser or writer, its lines in this file, and, to be read,
// a test in readRecords that recognises it.

// extensions lists those of the files that can be read.
func extensions() []string { return []string{"pgn", "epd", "fen", "csv"} }

// formats lists those that can be written.
func formats() []games.Format {
	return []games.Format{
		{Name: "pgn", Extension: "pgn", Write: writePGN},
		{Name: "epd", Extension: "epd", Write: writeEPD},
	}
}

func unreadFormats() map[string]string {
	unread := map[string]string{"bin": "not a Polyglot book, which has entries of 16 bytes sorted by key"}
	for list, advice := range map[string]string{
		"ctg ctb cto":      "a ChessBase book; make a Polyglot book from its games in PGN, with \"polyglot make-book\"",
		"abk":              "an Arena book; make a Polyglot book from its games in PGN, with \"polyglot make-book\"",
		"cbh cbg cbv 2cbh": "a ChessBase database; export it from ChessBase as PGN",
		"si4 sg4 si5 sg5":  "a Scid database; export it from Scid as PGN",
	} {
		for extension := range strings.FieldsSeq(list) {
			unread[extension] = advice
		}
	}
	return unread
}
