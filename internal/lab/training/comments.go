package training

import (
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

// Command returns the first argument of a comment's [%name …].
func Command(comment, name string) string {
	_, rest, _ := strings.Cut(comment, "[%"+name+" ")
	if end := strings.IndexAny(rest, ",]"); end >= 0 {
		return strings.TrimSpace(rest[:end])
	}
	return ""
}

// evalIn returns a comment's score for White, in centipawns within the ceiling.
func evalIn(comment string) float64 {
	text := Command(comment, "eval")
	if moves, mate := strings.CutPrefix(text, "#"); mate {
		if n := Number(moves); n > 0 || n < 0 {
			return math.Copysign(analysis.Ceiling, n)
		}
		return math.NaN()
	}
	return max(-analysis.Ceiling, min(math.Round(100*Number(text)), analysis.Ceiling))
}

// Evals returns First's score at the start and after each move, by the [%eval] comments, or NaN.
func Evals(record games.Record) []float64 {
	evals := slices.Repeat([]float64{math.NaN()}, len(record.Moves)+1)
	for ply, comment := range record.Comments {
		evals[ply+1] = evalIn(comment)
	}
	// Lichess gives no score after a mate.
	if plies := len(record.Comments); plies > 0 && record.Outcome.Ending == games.Checkmate {
		evals[plies] = -analysis.Ceiling * Sign(record.Start.Side()^games.Side(plies&1))
	}
	return evals
}

// Sign turns First's score into a side's, and back.
func Sign(side games.Side) float64 { return 1 - 2*float64(side) }
