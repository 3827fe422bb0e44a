package blunder

import (
	"math"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// moment is all that features may know: nothing of the move to come, or of
// anything after it.
type moment struct {
	// line has only a start and moves.
	line                      games.Record
	rating, opponent          float64
	clock, initial, timeOfDay float64
	// evals holds the labelling engine's score for the mover here, then a ply ago, and so on.
	evals []float64
}

// eval returns the mover's score so many plies ago, if it is known.
func (m moment) eval(back int) float64 {
	if back < len(m.evals) {
		return m.evals[back]
	}
	return unknown()
}

// engineWin is eval as a win percentage.
func (m moment) engineWin(back int) float64 {
	if math.IsNaN(m.eval(back)) {
		return unknown()
	}
	return analysis.WinPercent(int(m.eval(back)))
}

// unrest returns the mean change of engineWin over the last plies.
func (m moment) unrest(plies int) float64 {
	var sum, known float64
	for back := range min(plies, len(m.evals)) {
		if change := math.Abs(m.engineWin(back) - m.engineWin(back+1)); !math.IsNaN(change) {
			sum, known = sum+change, known+1
		}
	}
	return sum / known
}

// moment returns what is known before the move of that index. Evals may be nil,
// and ratings go by side.
func (g Game) moment(ply int, evals []float64, ratings [2]int) moment {
	side := g.mover(ply)
	m := moment{
		line:   games.Record{Start: g.Start, Moves: g.Moves[:ply:ply]},
		rating: float64(ratings[side]), opponent: float64(ratings[side.Other()]),
		clock: unknown(), timeOfDay: training.Seconds(g.Tag("UTCTime")),
	}
	if m.opponent == 0 {
		m.opponent = unknown()
	}
	// A move's own comment has the clock after it, so the last one tells the clock now.
	if m.initial, _ = training.TimeControl(g.Record); ply < 2 {
		m.clock = m.initial
	} else if ply-2 < len(g.Comments) {
		m.clock = clockIn(g.Comments[ply-2])
	}
	for back := 0; evals != nil && back <= ply; back++ {
		m.evals = append(m.evals, training.Sign(side)*evals[ply-back])
	}
	return m
}
