// Package blunder predicts whether a person's next move in chess will be an error,
// after Davi Silva's thesis "Nova abordagem para previsão de erros em partidas de
// xadrez": from two graphs of the board, from what is known of the game, and from
// what a short search sees.
package blunder

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// Supports returns an error unless the game has the graphs that the features need.
func Supports(game *games.Game) error {
	if _, ok := game.Start().(board); !ok {
		return fmt.Errorf("the features of human error are defined for chess, and not for %s", game.Name)
	}
	return nil
}

// Game is a record whose comments may hold scores and clocks.
type Game struct{ games.Record }

// unknown is the value of whatever a game does not tell.
func unknown() float64 { return math.NaN() }

// clockIn returns the seconds on a comment's clock.
func clockIn(comment string) float64 {
	if hundredths := training.Number(training.Command(comment, "clkc")); hundredths >= 0 {
		return hundredths / 100
	}
	return training.Seconds(training.Command(comment, "clk"))
}

// tooFastOrSlow spots bullet and correspondence.
func (g Game) tooFastOrSlow() bool {
	const day = 24 * 60 * 60
	initial, _ := training.TimeControl(g.Record)
	return g.Tag("TimeControl") == "-" || training.IsBullet(g.Record) || initial >= day
}

// rating returns a side's rating, or 0 if it has none.
func (g Game) rating(side games.Side) int {
	rating, err := strconv.Atoi(g.Tag([2]string{"WhiteElo", "BlackElo"}[side]))
	if err != nil || rating < 0 || rating > MostRating {
		return 0
	}
	return rating
}

func (g Game) mover(ply int) games.Side { return g.Start.Side() ^ games.Side(ply&1) }
