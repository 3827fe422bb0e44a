package selfplay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/selfplay"
)

func ExampleMatch() {
	result, err := selfplay.Match(context.Background(), chess.Game(), selfplay.MatchOptions{
		Players: []selfplay.PlayerSpec{
			{Name: "deep", Preset: "hand", Limits: selfplay.Limits{Depth: 4}},
			{Name: "shallow", Preset: "hand", Limits: selfplay.Limits{Depth: 1}},
		},
		Pairs: 10,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Games, "games; deep is stronger:", result.Leader() > 0)
	// Output: 20 games; deep is stronger: true
}

func ExampleParsePlayer() {
	player, err := selfplay.ParsePlayer("cmd=stockfish,option.Hash=16,tc=10+0.1", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(player.Name, player.Options, player.Limits.Increment)
	// Output: stockfish [{Hash 16}] 100ms
}
