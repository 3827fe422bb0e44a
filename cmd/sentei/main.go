// Sentei learns forward pruning for shogi and chess, and proves it in self-play.
//
// The default game is shogi. For a chess engine that a GUI or OpenBench can use
// without arguments, build with:
//
//	go build -ldflags "-X main.defaultGame=chess" ./cmd/sentei
package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/sentei/sentei/cli"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// defaultGame is set by the linker.
var defaultGame = "shogi"

func main() {
	all := []*games.Game{shogi.Game(), chess.Game()}
	i := slices.IndexFunc(all, func(game *games.Game) bool { return game.Name == defaultGame })
	if i < 0 {
		fmt.Fprintf(os.Stderr, "sentei: built with main.defaultGame=%s, which is not a game\n", defaultGame)
		os.Exit(2)
	}
	all[0], all[i] = all[i], all[0]
	cli.Main(all...)
}
