package player_test

import (
	"fmt"
	"log"

	"github.com/sentei/sentei/player"
)

func ExampleParse() {
	p, err := player.Parse("cmd=stockfish,option.Hash=16,tc=10+0.1", nil, player.Host{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name, p.Options, p.Limits.Increment)
	// Output: stockfish [{Hash 16}] 100ms
}
