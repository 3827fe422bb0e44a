// Package eval learns an evaluation from a search's own games. Package selfplay/label searches
// positions and keeps them in a folder; Train fits tables to such folders, and
// then a network to what the tables get wrong.
//
// A position's label is the scores that follow it, as expected points, fading into the game's
// result: Sutton's TD(λ). Positions in check, or with a noisy best move, are left out, and one game
// in twenty is held out. The tables are fitted by least squares, with the game's formulas as a
// Gaussian prior. The network is fitted by AdamW, whose default weight decay is 1.5 million over
// the number of positions.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/internal/work"
)

// The defaults of Options.
const (
	DefaultEpochs  = 8
	DefaultRate    = 0.002
	DefaultHorizon = 6
	DefaultSpread  = 15
)

// The default weight decay is decayPositions over the number of positions. A fixed one
// makes the network forget all but the last so many, however many there are.
const decayPositions, mostDecay = 1.5e6, 4

// heldOutOneIn is the share of games that training never sees.
const heldOutOneIn = 20

// Options says how to train. The zero value works.
type Options struct {
	// TablesOnly leaves out the network.
	TablesOnly bool
	// Spread is by how much a term of the formulas is expected to be wrong.
	Spread float64
	// Epochs, Rate and Decay are the network's passes over the positions, its
	// first learning rate and its weight decay.
	Epochs      int
	Rate, Decay float64
	// Horizon is the number of plies over which later scores fade from a label,
	// and ResultShare the part of the label that is the game's result.
	Horizon, ResultShare float64

	Seed uint64
	// Progress, unless nil, is told the stage, its unit, and how many are done of how many.
	Progress work.Progress
}

// Result describes a training.
type Result struct {
	Weights *evalnet.Weights `json:"-"`
	// Games counts all games, and Positions the quiet positions trained on.
	Games     int `json:"games"`
	Positions int `json:"positions"`
	// Scale is the score that is worth one logit.
	Scale   float64 `json:"scale"`
	Metrics Metrics `json:"metrics"`
}

// Warnings names each stage that fits the held-out games worse than the one before.
func (r Result) Warnings() (warnings []string) {
	if r.Metrics.Tables > r.Metrics.Formula {
		warnings = append(warnings,
			"the fitted tables do worse than the formulas; label more positions, or lower --spread")
	}
	if r.Metrics.Loss > r.Metrics.Tables {
		warnings = append(warnings, "the network does harm, so it is left out; label more positions, or raise --decay")
	}
	return warnings
}

// Metrics holds mean squared errors of the expected score, on held-out games.
type Metrics struct {
	Positions int     `json:"positions"`
	Formula   float64 `json:"formula_loss"`
	Tables    float64 `json:"tables_loss"`
	// Loss is that with the network, if one was fitted, and otherwise Tables.
	Loss float64 `json:"loss"`
}

type trainer struct {
	Options
	seed              evalnet.Evaluator
	random            *rand.Rand
	training, heldOut []example
	positions         int
	scale             float64
}

// Train fits an evaluation to the labelled games in folders. It leaves out a network
// that does harm on the held-out games.
func Train(ctx context.Context, game *games.Game, folders []string, options Options) (Result, error) {
	t, err := newTrainer(game, folders, options)
	if err != nil {
		return Result{}, err
	}
	w := &evalnet.Weights{Game: game.Name}
	if w.Tables, err = t.fitTables(ctx); err != nil {
		return Result{}, err
	}
	if !t.TablesOnly {
		if w.Network, err = t.fitNetwork(ctx, w.Tables); err != nil {
			return Result{}, err
		}
	}
	r := Result{Weights: w, Games: len(t.training) + len(t.heldOut), Positions: t.positions, Scale: t.scale}
	r.Metrics.Formula, r.Metrics.Positions = meanLoss(t.seed, t.heldOut, t.scale)
	r.Metrics.Tables, _ = meanLoss(t.seed.With(w.Tables, nil)(), t.heldOut, t.scale)
	r.Metrics.Loss, _ = meanLoss(t.seed.With(w.Tables, w.Network)(), t.heldOut, t.scale)
	if r.Metrics.Loss > r.Metrics.Tables {
		w.Network = nil
	}
	w.Origin = map[string]string{
		"games": fmt.Sprint(r.Games), "positions": fmt.Sprint(r.Positions), "scale": fmt.Sprint(r.Scale),
	}
	return r, nil
}

func newTrainer(game *games.Game, folders []string, o Options) (*trainer, error) {
	o.Epochs, o.Horizon = cmp.Or(o.Epochs, DefaultEpochs), cmp.Or(o.Horizon, DefaultHorizon)
	o.Rate, o.Spread = cmp.Or(o.Rate, DefaultRate), cmp.Or(o.Spread, DefaultSpread)
	seed, err := evalnet.Seed(game)
	if err != nil {
		return nil, err
	}
	var list []labelled.Game
	for i, folder := range folders {
		// A second copy of a held-out game would be trained on.
		if slices.ContainsFunc(folders[:i], func(earlier string) bool { return sameFolder(earlier, folder) }) {
			continue
		}
		if list, err = labelled.Read(game, folder, list); err != nil {
			return nil, err
		}
	}
	t := &trainer{Options: o, seed: seed, random: rand.New(rand.NewPCG(o.Seed, 0)), scale: fitScale(list)}
	for i, l := range list {
		e := newExample(l, t.scale, o.Horizon, o.ResultShare)
		if i%heldOutOneIn == 1 {
			t.heldOut = append(t.heldOut, e)
			continue
		}
		t.training = append(t.training, e)
		e.Walk(func(games.Position, int) { t.positions++ })
	}
	if t.positions == 0 || len(t.heldOut) == 0 {
		return nil, errors.New("training needs at least two games with quiet positions")
	}
	t.Decay = cmp.Or(t.Decay, min(decayPositions/float64(t.positions), mostDecay, 0.5/t.Rate))
	return t, nil
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
