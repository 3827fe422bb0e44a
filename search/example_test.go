package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/search"
)

func ExampleSearcher_Search() {
	game := chess.Game()
	searcher, err := search.New(game, search.Options{Preset: "hand", Params: map[string]int{"futility.margin": 120}})
	if err != nil {
		log.Fatal(err)
	}
	position, err := game.Parse("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1")
	if err != nil {
		log.Fatal(err)
	}
	result := searcher.Search(context.Background(), position, search.Limits{Depth: 6})
	plies, _ := games.MatePlies(result.Score)
	fmt.Println(position.FormatMove(result.Move), "mates in", plies)
	// Output: a1a8 mates in 1
}
