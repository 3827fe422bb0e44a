package shogi_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi"
)

func ExampleGame() {
	p := shogi.Game().Start()
	fmt.Println(games.Perft(p, 3))

	m, err := p.ParseMove("7g7f")
	if err != nil {
		log.Fatal(err)
	}
	p.Make(m)
	fmt.Println(p)
	// Output:
	// 25470
	// lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2
}

func ExampleGame_records() {
	game := shogi.Game()
	for record, err := range game.ReadRecords(strings.NewReader("PI\n+\n+7776FU\n-3334FU\n+8822UM\n%TORYO\n")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.FormatLine(record), record.Outcome.Result)
	}
	// Output: startpos moves 7g7f 3c3d 8h2b+ 1-0
}
