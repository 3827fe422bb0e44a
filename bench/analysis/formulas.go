package analysis

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/sentei/sentei/games"
)

// Ceiling bounds the scores that losses are measured between, in centipawns, so
// that one mate does not outweigh a whole game.
const Ceiling = 1000

// Capped returns a score within ±Ceiling.
func Capped(score games.Score) games.Score { return max(-Ceiling, min(score, Ceiling)) }

// WinPercent is Lichess's chance of winning with a score, from 0 to 100.
func WinPercent(score games.Score) float64 {
	return 100 / (1 + math.Exp(-0.00368208*float64(Capped(score))))
}

// scale is the score that counts as 100 in the formulas. Zero converts nothing.
type scale int

func (s scale) inChess(score games.Score) games.Score { return InChess(score, int(s)) }

// InChess converts a score to the formulas' centipawns, of which pawn is 100. It leaves
// alone a forced win, and any score if pawn is zero.
func InChess(score, pawn games.Score) games.Score {
	if pawn == 0 || max(score, -score) > games.MaxEval {
		return score
	}
	return max(-games.MaxEval, min(int(math.Round(100*float64(score)/float64(pawn))), games.MaxEval))
}

func (s scale) capped(score games.Score) games.Score {
	ceiling := Ceiling * int(s) / 100
	return max(-ceiling, min(score, ceiling))
}

// Accuracy is Lichess's accuracy, from 0 to 100, of a move that lowers WinPercent
// by drop.
func Accuracy(drop float64) float64 {
	if drop <= 0 {
		return 100
	}
	return max(0, 103.1668*math.Exp(-0.04354*drop)-3.1669)
}

// Mark says how bad a move is. It is empty for a sound move.
type Mark string

// The marks.
const (
	Inaccuracy Mark = "inaccuracy"
	Mistake    Mark = "mistake"
	Blunder    Mark = "blunder"
)

// Glyph returns "?!", "?", "??" or nothing.
func (m Mark) Glyph() string {
	return map[Mark]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[m]
}

// Grade is what a move cost its player.
type Grade struct {
	// Loss is in centipawns, and Drop in points of WinPercent. Neither is negative.
	Loss     int     `json:"loss"`
	Drop     float64 `json:"drop"`
	Accuracy float64 `json:"accuracy"`
	Mark     Mark    `json:"mark,omitempty"`
}

// GradeOf grades a move by the mover's scores before and after it.
func GradeOf(before, after games.Score) Grade {
	drop := max(0, WinPercent(before)-WinPercent(after))
	g := Grade{Loss: max(0, Capped(before)-Capped(after)), Drop: drop, Accuracy: Accuracy(drop)}
	switch {
	case before > games.MaxEval && after <= games.MaxEval:
		g.Mark = mateMark(after)
	case before >= -games.MaxEval && after < -games.MaxEval:
		g.Mark = mateMark(-before)
	case drop >= 15:
		g.Mark = Blunder
	case drop >= 10:
		g.Mark = Mistake
	case drop >= 5:
		g.Mark = Inaccuracy
	}
	return g
}

// mateMark marks a move that misses a mate or allows one, by the winning side's
// lead without that mate.
func mateMark(lead games.Score) Mark {
	switch {
	case lead >= Ceiling:
		return Inaccuracy
	case lead > 700:
		return Mistake
	}
	return Blunder
}

// volatilities weighs each move by the standard deviation of the win percentage
// in a window that ends with it. Wins has one entry more than there are moves.
func volatilities(wins []float64) []float64 {
	weights := make([]float64, len(wins)-1)
	window := min(max(2, min(len(weights)/10, 8)), len(wins))
	for i := range weights {
		from := max(0, i+2-window)
		weights[i] = max(0.5, min(stat.PopStdDev(wins[from:from+window], nil), 12))
	}
	return weights
}

// gameAccuracy lies midway between the weighted and the harmonic mean of one
// side's accuracies, so that many easy moves cannot hide a blunder.
func gameAccuracy(accuracies, weights []float64) float64 {
	var inverses float64
	for _, accuracy := range accuracies {
		inverses += 1 / max(accuracy, 1)
	}
	return min(100, (stat.Mean(accuracies, weights)+float64(len(accuracies))/inverses)/2)
}
