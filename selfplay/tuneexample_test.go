package selfplay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/selfplay"
)

func ExampleTune() {
	result, err := selfplay.Tune(context.Background(), chess.Game(), selfplay.TuneOptions{
		Player:    selfplay.PlayerSpec{Preset: "hand"},
		Params:    []string{"futility.margin=50:250"},
		Pairs:     4, // A real run needs a thousand or more.
		Match:     selfplay.MatchOptions{Limits: selfplay.Limits{Nodes: 200}},
		SkipMatch: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range result.Changes {
		fmt.Println(change.Name, "was tuned within", change.Min, "to", change.Max)
	}
	// Output: futility.margin was tuned within 50 to 250
}
