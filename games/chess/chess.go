// Package chess implements chess and Chess960: the rules, FEN, evaluators, and
// records in PGN, EPD and the CSV of Lichess puzzles.
//
// Its positions are a [games.NullMover], [games.Checker], [games.Exchanger],
// [games.Notator], [games.Mailbox], [games.Inspector], [games.Sketcher],
// [games.Outliner], [games.Forecaster] and [games.NullForecaster].
// Square 0 is a1, 7 is h1 and 63 is h8.
//
// A position also has the methods
//
//	Chess960() bool
//	SetChess960(on bool)
//
// which choose whether a castling move is written as the king taking its rook
// (e1h1) or as the king's own move (e1g1). A FEN that names a rook's file, or
// whose rights standard chess cannot have, turns the first spelling on.
// Positions are written as X-FEN, which for standard chess is plain FEN.
//
// A null move in PGN is read as [games.Pass]. Make plays it, although it is not
// legal, and FormatMove writes it as 0000.
package chess

import (
	"io"
	"iter"

	"golang.org/x/text/encoding/charmap"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// Game returns the description of chess.
func Game() *games.Game {
	game := &games.Game{
		Name:     "chess",
		Protocol: "uci",
		Files:    8,
		Ranks:    8,
		Locate:   locate,
		Kinds:    kindInfos(),
		MaxPlies: 400,
		Start:    func() games.Position { return startPosition() },
		Parse: func(text string) (games.Position, error) {
			p, err := parseFEN(text)
			if err != nil {
				return nil, err
			}
			return p, nil
		},
		Evaluators: evalnet.Builtin(shippedEvaluation, formulaEvaluation()),
		Formats:    formats(),
		Extensions: extensions(),
	}
	game.ReadRecords = func(r io.Reader) iter.Seq2[games.Record, error] { return readRecords(game, r) }
	game.LegacyEncoding = charmap.Windows1252
	game.BookFormat = &games.BookFormat{Extension: "bin", Binary: true, Holds: isPolyglot, Read: readPolyglot}
	game.ShowsGame = chessOnly.MatchString
	game.Unread = unreadFormats()
	game.Display = display()
	setDefaults(game)
	return game
}

// locate mirrors the ranks but not the files, so that both kings start on file 4.
func locate(s games.Square, viewer games.Side) (file, rank int) {
	seen := relative(viewer, square(s))
	return int(seen & 7), int(seen >> 3)
}

func kindInfos() []games.KindInfo {
	names := []string{pawn: "pawn", knight: "knight", bishop: "bishop", rook: "rook", queen: "queen", king: "king"}
	infos := make([]games.KindInfo, len(names))
	for k, name := range names {
		infos[k] = games.KindInfo{Name: name, Value: worth[k], Capture: worth[k]}
	}
	return infos
}

func startPosition() *position {
	p, err := parseFEN(startFEN)
	if err != nil {
		panic(err)
	}
	return p
}
