package training

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
)

// Number reads a number within ±1e9, and anything else as NaN.
func Number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(value) > 1e9 {
		return math.NaN()
	}
	return value
}

// Seconds reads a time of the form H:MM:SS, MM:SS or SS, and anything else as NaN.
func Seconds(text string) (total float64) {
	if strings.Count(text, ":") > 2 || strings.Contains(text, "-") {
		return math.NaN()
	}
	for part := range strings.SplitSeq(text, ":") {
		total = 60*total + Number(part)
	}
	return total
}

// TimeControl returns the seconds at the start, and those added for each move.
func TimeControl(record games.Record) (initial, increment float64) {
	period, _, _ := strings.Cut(record.Tag("TimeControl"), ":")
	base, added, found := strings.Cut(period[strings.IndexByte(period, '/')+1:], "+")
	if found {
		increment = Seconds(added)
	}
	return Seconds(base), increment
}

// IsBullet reports whether 40 moves get under three minutes, which is Lichess's rule.
func IsBullet(record games.Record) bool {
	initial, increment := TimeControl(record)
	return initial+40*increment < 180
}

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
