package blunder

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/searchpool"
)

// The thesis's bands of rating, and a bound on any rating.
const (
	LeastBand  = 1100
	BandWidth  = 100
	Bands      = 9
	MostRating = 4000
)

// The learners.
const (
	Logistic   = "logistic"
	Forest     = "forest"
	Perceptron = "perceptron"
)

// Options are the settings of a training. Start from DefaultOptions.
type Options struct {
	// Drop is the loss of win percentage from which a move is an error.
	Drop float64
	// Games bounds the games that are used, and PlayerGames those of each player.
	// Zero is no bound.
	Games, PlayerGames int
	// KeepSound is the share of sound moves that become samples. All errors do.
	KeepSound float64
	// Validation is the share of games that is held out.
	Validation float64
	// Judge scores the games that have no scores. If it is nil, they are left out.
	Judge *searchpool.Player
	// Pawn is as in analysis.Options. It puts the judge's scores on the scale of those in the files.
	Pawn int
	// ScoutDepth is the depth of the search behind the search features.
	ScoutDepth int
	// Cache, unless empty, is a folder that keeps the results of all searches.
	Cache string

	// Learners are compared on each set of features.
	Learners []string
	Trees    int
	// Layers, Epochs and Patience are the perceptron's.
	Layers           []int
	Epochs, Patience int

	Seed     uint64
	Jobs     int
	Progress work.Progress
}

// DefaultOptions follows the thesis, except for the number of trees.
func DefaultOptions() Options {
	return Options{
		Drop: 10, PlayerGames: 40, KeepSound: 0.15, Validation: 0.2, ScoutDepth: 12,
		Learners: []string{Logistic, Forest, Perceptron}, Trees: 300, Layers: []int{1024, 512, 128}, Epochs: 50,
		Patience: 3, Jobs: 1,
	}
}

// Check reports the first option that is out of range, by the name of its flag.
func (o Options) Check() error {
	for _, learner := range o.Learners {
		if !slices.Contains(DefaultOptions().Learners, learner) {
			return fmt.Errorf("--learners has %q; there are %s, %s and %s", learner, Logistic, Forest, Perceptron)
		}
	}
	if len(o.Layers) == 0 || len(o.Layers) > 8 || slices.Min(o.Layers) < 1 || slices.Max(o.Layers) > 4096 {
		return errors.New("--layers must be from 1 to 8 widths, each from 1 to 4096")
	}
	return cmp.Or(
		training.Within("drop", o.Drop, 1, 90), training.Within("games", o.Games, 0, 1e9),
		training.Within("player-games", o.PlayerGames, 0, 1e9),
		training.Within("keep-sound", o.KeepSound, 0.001, 1), training.Within("validation", o.Validation, 0.01, 0.8),
		training.Within("trees", o.Trees, 1, 100_000), training.Within("epochs", o.Epochs, 1, 10_000),
		training.Within("patience", o.Patience, 0, 10_000), training.Within("pawn", o.Pawn, 0, 10_000),
		training.Within("scout-depth", o.ScoutDepth, rootDepth, mostScoutDepth))
}
