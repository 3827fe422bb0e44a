package eval

import (
	"math"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet/labelled"
)

func chance(score, scale float64) float64 { return 1 / (1 + math.Exp(-score/scale)) }

// forLastMover returns the result as the mover of the last scored position sees it.
func forLastMover(l labelled.Game) float64 {
	mover := l.Start.Side() ^ games.Side(max(len(l.Moves)-1, 0)&1)
	switch l.Result {
	case games.WinFor(mover):
		return 1
	case games.WinFor(mover.Other()):
		return 0
	}
	return 0.5
}

// defaultScale serves when too few games have a result.
const defaultScale, fewestResults = 250, 100

// fitScale returns the score that is worth one logit in these games. Fitting it
// keeps the evaluation on the scale that the search's margins were tuned for.
func fitScale(list []labelled.Game) float64 {
	loss := func(scale float64) (sum float64, results int) {
		for _, l := range list {
			if l.Result == games.Undecided {
				continue
			}
			results++
			for j, result := len(l.Scores)-1, forLastMover(l); j >= 0; j, result = j-1, 1-result {
				miss := chance(float64(l.Scores[j]), scale) - result
				sum += miss * miss
			}
		}
		return sum, results
	}
	low, high := 50.0, 2000.0
	for high-low > 2 {
		a, b := (2*low+high)/3, (low+2*high)/3
		lossA, results := loss(a)
		if lossB, _ := loss(b); results < fewestResults {
			return defaultScale
		} else if lossA < lossB {
			high = b
		} else {
			low = a
		}
	}
	return math.Round(low)
}

// targetsOf returns, for each score, the mover's expected share of the point. That is an
// average of the scores that follow, fading over horizon plies and ending in the result, as in
// Sutton's TD(λ). It sees further than one short search, with less noise than the result alone.
func targetsOf(l labelled.Game, scale, horizon, resultShare float64) []float32 {
	if len(l.Scores) == 0 {
		return nil
	}
	targets := make([]float32, len(l.Scores))
	result := forLastMover(l)
	future := result
	if l.Result == games.Undecided {
		future, resultShare = chance(float64(l.Scores[len(l.Scores)-1]), scale), 0
	}
	for i := len(l.Scores) - 1; i >= 0; i-- {
		future += (chance(float64(l.Scores[i]), scale) - future) / horizon
		targets[i] = float32(future + resultShare*(result-future))
		future, result = 1-future, 1-result
	}
	return targets
}

// lossOf returns the squared error of a score, and its slope.
func lossOf(score, target float32, scale float64) (loss, slope float64) {
	p := chance(float64(score), scale)
	miss := p - float64(target)
	return miss * miss, 2 * miss * p * (1 - p) / scale
}

// fade runs from 1 at the start of training to 0 at its end.
func fade(progress float64) float64 { return (1 + math.Cos(math.Pi*progress)) / 2 }
