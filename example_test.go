package sentei_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games/chess"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "sentei")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	// A result that means something takes minutes.
	result, err := sentei.Run(context.Background(), chess.Game(), sentei.Options{Budget: time.Second, Dir: dir})
	if err != nil {
		fmt.Println(err)
	}
	for _, match := range result.Matches {
		fmt.Println(match.Players[0].Name, "against", match.Players[1].Name, "at equal", match.Equal)
	}
	// Output:
	// learned against none at equal time
	// learned against hand at equal time
}
