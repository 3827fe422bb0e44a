// Package othello shows how a game in another module plugs into Sentei.
//
// Black is games.First. Every move is a drop, or games.Pass for a side that has
// no drop while its opponent has one.
package othello

import "github.com/sentei/sentei/games"

// disc is the only kind of piece.
const disc games.Kind = 1

// Game returns the description of Othello.
func Game() *games.Game {
	return &games.Game{
		Name:    "othello",
		Files:   8,
		Ranks:   8,
		Locate:  locate,
		Kinds:   []games.KindInfo{disc: {Name: "disc", Value: 100, Capture: 100}},
		Display: games.Display{Sides: [2]string{"Black", "White"}},
		// No game is cut short: 60 drops, each of which may follow a pass.
		MaxPlies: 120,
		Start:    start,
		Parse:    parse,
		Evaluators: []games.Evaluation{{
			Name:        "mobility",
			Fingerprint: "mobility-1",
			New:         func() games.Evaluator { return evaluator{} },
		}},
	}
}

func locate(square games.Square, viewer games.Side) (file, rank int) {
	if viewer == games.Second {
		square = 63 - square
	}
	return int(square % 8), int(square / 8)
}

func start() games.Position {
	const d4, e4, d5, e5 = 1 << 27, 1 << 28, 1 << 35, 1 << 36
	return newPosition(e4|d5, d4|e5, games.First)
}
