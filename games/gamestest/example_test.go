package gamestest_test

import (
	"fmt"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/gamestest"
)

// In a test, call gamestest.Run(t, game) instead.
func ExampleCheck() {
	game := chess.Game()
	game.Files = 16
	fmt.Println(gamestest.Check(game))
	// Output: the board is 16 by 8, want 1 to 127 squares
}
