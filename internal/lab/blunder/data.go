package blunder

import (
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// sample is a moment of a game, and what the person did then.
type sample struct {
	row  []float32
	menu menu
	// game numbers the games from 0, and band is the least rating of the mover's band.
	game, band int
	// weight is the number of moves that the sample stands for.
	weight float64

	// played is the move's index in the menu. It and isError are only ever targets.
	played  int
	isError bool
	// judged marks a label that comes from the judge, and not from the file.
	judged bool
}

// Census counts what became of the games and their moves.
type Census struct {
	training.Census
	// Speed, Rating, Unscored and Capped count the games that were filtered out: as bullet or
	// correspondence, with no player in a band, for want of scores, and by the cap on players.
	Speed    int `json:"bullet_or_correspondence"`
	Rating   int `json:"outside_bands"`
	Unscored int `json:"without_scores"`
	Capped   int `json:"over_player_cap"`
	// Judged counts the games in use that the judge scored, and Cached those that needed no search.
	Judged  int `json:"judged"`
	Cached  int `json:"cached"`
	Moves   int `json:"moves"`
	Errors  int `json:"errors"`
	Samples int `json:"samples"`
}

// data holds the samples, split by game. The validation games stop the networks'
// training, and the test games only measure.
type data struct {
	training, validation, test []*sample
	census                     Census
}

// known returns the samples that a learner may see.
func (d *data) known() []*sample { return slices.Concat(d.training, d.validation) }

func (d *data) add(id training.ID, samples []*sample, heldOut float64) {
	part := &d.training
	if d.census.Keep(id, games.Undecided, heldOut) {
		part = &d.test
	} else if id.HeldOut(heldOut + (1-heldOut)/8) {
		part = &d.validation
	}
	for _, s := range samples {
		s.game = d.census.Training + d.census.HeldOut - 1
	}
	*part, d.census.Samples = append(*part, samples...), d.census.Samples+len(samples)
}

// check makes sure that each part has both classes.
func (d *data) check() error {
	for _, part := range [][]*sample{d.training, d.validation, d.test} {
		if n := countErrors(part); n == 0 || n == len(part) {
			c := d.census
			return fmt.Errorf("%d usable games with %d errors are too few to learn from and to measure on. "+
				"Of the %d games read, %d are bullet or correspondence, "+
				"%d have no player rated from %d to %d, %d have no [%%eval], "+
				"%d are over the cap on a player's games and %d are duplicates",
				c.Training+c.HeldOut, c.Errors, c.Read, c.Speed, c.Rating, LeastBand, LeastBand+Bands*BandWidth-1,
				c.Unscored, c.Capped, c.Duplicates)
		}
	}
	return nil
}

func countErrors(samples []*sample) (n int) {
	for _, s := range samples {
		n += int(oneIf(s.isError))
	}
	return n
}

// errorRate is the share of errors among the moves that the samples stand for.
func errorRate(samples []*sample) float64 {
	var total float64
	for _, s := range samples {
		total += s.weight
	}
	return float64(countErrors(samples)) / total
}

// classWeights holds the weights of a sound move and of an error that make the
// classes equal, with a mean of 1.
type classWeights [2]float64

func balanceOf(samples []*sample) classWeights {
	all, errors := float64(len(samples)), float64(countErrors(samples))
	return classWeights{all / (2 * (all - errors)), all / (2 * errors)}
}

func (w classWeights) of(s *sample) float64 { return w[int(oneIf(s.isError))] }
