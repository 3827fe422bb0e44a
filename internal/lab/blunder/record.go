// Package blunder predicts whether a person's next move in chess will be an error,
// after Davi Silva's thesis "Nova abordagem para previsão de erros em partidas de
// xadrez": from two graphs of the board, from what is known of the game, and from
// what a short search sees.
package blunder

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sentei/sentei/bench/analysis"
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

// command returns the first argument of a comment's [%name …].
func command(comment, name string) string {
	_, rest, _ := strings.Cut(comment, "[%"+name+" ")
	if end := strings.IndexAny(rest, ",]"); end >= 0 {
		return strings.TrimSpace(rest[:end])
	}
	return ""
}

// evalIn returns a comment's score for White, in centipawns within the ceiling.
func evalIn(comment string) float64 {
	text := command(comment, "eval")
	if moves, mate := strings.CutPrefix(text, "#"); mate {
		if n := training.Number(moves); n > 0 || n < 0 {
			return math.Copysign(analysis.Ceiling, n)
		}
		return unknown()
	}
	return max(-analysis.Ceiling, min(math.Round(100*training.Number(text)), analysis.Ceiling))
}

// clockIn returns the seconds on a comment's clock.
func clockIn(comment string) float64 {
	if hundredths := training.Number(command(comment, "clkc")); hundredths >= 0 {
		return hundredths / 100
	}
	return training.Seconds(command(comment, "clk"))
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

// evals returns White's score at the start and after each move, by the comments.
// It is nil if there are none.
func (g Game) evals() []float64 {
	if len(g.Comments) == 0 {
		return nil
	}
	evals := []float64{unknown()}
	for _, comment := range g.Comments {
		evals = append(evals, evalIn(comment))
	}
	// Lichess gives no score after a mate.
	if g.Outcome.Ending == games.Checkmate {
		evals[len(g.Moves)] = analysis.Ceiling * sign(g.mover(len(g.Moves)-1))
	}
	return evals
}

func (g Game) mover(ply int) games.Side { return g.Start.Side() ^ games.Side(ply&1) }

// sign turns White's score into a side's, and back.
func sign(side games.Side) float64 { return 1 - 2*float64(side) }
