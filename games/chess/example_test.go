package chess_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

func ExampleGame() {
	p := chess.Game().Start()
	m, err := p.ParseMove("e2e4")
	if err != nil {
		log.Fatal(err)
	}
	p.Make(m)
	fmt.Println(p)
	fmt.Println(games.Perft(p, 3))
	// Output:
	// rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1
	// 13160
}

func ExampleGame_records() {
	game := chess.Game()
	for record, err := range game.ReadRecords(strings.NewReader("1. f3 e5 2. g4 Qh4# 0-1")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.FormatLine(record), record.Outcome.Result, record.Outcome.Ending)
	}
	// Output: startpos moves f2f3 e7e5 g2g4 d8h4 0-1 checkmate
}
