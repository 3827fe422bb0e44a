// Package shogi implements the rules of shogi, its notations and evaluators.
//
// Positions are written in SFEN and moves as in USI. [games.First] is Sente.
// Squares are numbered down each file from the top right: 1a is 0, 1i is 8 and
// 9i is 80. A position has every optional ability of package games.
//
// Records are read from CSA, KIF, KI2, PSN, SFEN and USI move lists, and written
// in all of those but KI2 and PSN. Opening books are in YaneuraOu's text format.
//
// Composed positions are accepted: a king may be missing, the pieces may come
// from two sets, and pawns may be doubled on a file or stand where they cannot
// move, although no legal move brings that about. Declarations follow the
// 27-point rule, unless [games.Game.WithRules] chooses another.
package shogi

import (
	"golang.org/x/text/encoding/japanese"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
	"github.com/sentei/sentei/internal/evalnet"
)

const startSFEN = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"

// Game returns the description of shogi.
func Game() *games.Game {
	game := &games.Game{
		Name:        "shogi",
		Protocol:    "usi",
		Files:       boardSide,
		Ranks:       boardSide,
		Locate:      locate,
		Kinds:       describeKinds(),
		MaxPlies:    320,
		Rules:       []games.Rule{enteringRule()},
		Start:       start,
		Parse:       parse,
		Evaluators:  evalnet.Builtin(shippedEvaluation, formulaEvaluation()),
		ReadRecords: readRecords,
		Formats:     formats(),
		Extensions:  extensions(),
	}
	// That makes the chance of winning 1 / (1 + exp(−score / 600)), as shogi programs take it to be.
	game.ScoreScale = 220
	game.LegacyEncoding = japanese.ShiftJIS
	game.BookFormat = &games.BookFormat{Extension: "db", Holds: isYaneuraOuBook, Read: readYaneuraOuBook}
	game.ShowsGame = kifu.Shows
	game.Unread = unreadFormats()
	game.Display = display()
	game.Handicaps = handicaps()
	setDefaults(game)
	return game
}

func parse(text string) (games.Position, error) {
	p, err := parseSFEN(text)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func start() games.Position {
	p, err := parseSFEN(startSFEN)
	if err != nil {
		panic(err)
	}
	return p
}

func locate(square games.Square, viewer games.Side) (file, rank int) {
	if viewer == sente {
		square = rotate(square)
	}
	return fileOf(square), rankOf(square)
}
