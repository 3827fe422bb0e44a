package selfplay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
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

// firstMover plays the first legal move that it finds.
type firstMover struct{ name string }

func (p firstMover) Name() string                { return p.name }
func (firstMover) NewGame(context.Context) error { return nil }
func (firstMover) Close() error                  { return nil }

func (firstMover) Play(_ context.Context, turn search.Turn) (search.Result, error) {
	for _, move := range turn.Position.Moves(games.All, make([]games.Move, 0, games.MaxMoves)) {
		if turn.Position.Legal(move) {
			return search.Result{Move: move}, nil
		}
	}
	return search.Result{}, nil
}

// Any search.Player can take part. For the built-in search with pruning of your own,
// set the player's Extension instead.
func ExampleMatch_ownPlayer() {
	mine := player.Settings{Name: "mine", New: func(_ *games.Game, o search.Options) (search.Player, error) {
		return firstMover{o.Name}, nil
	}}
	result, err := selfplay.Match(context.Background(), chess.Game(), selfplay.MatchOptions{
		Players: []player.Settings{mine, {Preset: "hand"}},
		Limits:  player.Limits{Depth: 3},
		Pairs:   10,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Players[0].Name, "is", result.Comparison())
	// Output: mine is weaker
}
