package games_test

import (
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

// This finds a mate through the contracts alone, so it would in any game.
func Example() {
	record, err := chess.Game().ParseLine("startpos moves f2f3 e7e5 g2g4")
	if err != nil {
		panic(err)
	}
	p := record.Final()
	for _, m := range p.Moves(games.All, nil) {
		word := p.FormatMove(m)
		p.Make(m)
		if outcome := p.Outcome(); outcome.Result != games.Undecided {
			fmt.Println(word, outcome.Result, outcome.Ending)
		}
		p.Unmake()
	}
	// Output: d8h4 0-1 checkmate
}

func ExamplePerft() {
	fmt.Println(games.Perft(chess.Game().Start(), 3))
	// Output: 8902
}
