package training

import (
	"math"
	"strconv"
	"strings"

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
