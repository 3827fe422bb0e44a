package evalnet

import (
	"fmt"
	"sync"

	"github.com/sentei/sentei/games"
)

// The names of the built-in evaluations.
const (
	NetworkName = "network"
	TablesName  = "tables"
	FormulaName = "formula"
)

// Evaluator is an evaluator that can be trained.
type Evaluator interface {
	games.Evaluator
	// Tables returns a copy of the tables' weights.
	Tables() []int16
	// Slopes appends how the tables' score of p changes with each weight.
	Slopes(p games.Position, list []Slope) []Slope
	// Layout returns the inputs of a network.
	Layout(shape Shape) *Layout
	// Placement returns what a network sees of p, and false if the tables alone score it.
	Placement(p games.Position) (Placement, bool)
	// Motifs appends those of p.
	Motifs(p games.Position, list []uint16) []uint16
	// With returns a maker of evaluators with other weights, which must be as
	// many as its own. The network may be nil.
	With(tables []int16, network *Network) func() games.Evaluator
}

// Slope is the change of a score for each unit of a weight.
type Slope struct {
	Weight int32
	Value  float32
}

// Seed returns the evaluator from which a game's training starts.
func Seed(game *games.Game) (Evaluator, error) {
	if evaluation, err := game.Evaluation(FormulaName); err == nil {
		if seed, ok := evaluation.New().(Evaluator); ok {
			return seed, nil
		}
	}
	return nil, fmt.Errorf("%s has no evaluation that can be trained", game.Name)
}

// Load returns the evaluation that a file's content describes.
func Load(game *games.Game, data []byte) (none games.Evaluation, err error) {
	w, err := Read(data)
	if err != nil {
		return none, err
	}
	open, err := w.Evaluators(game)
	if err != nil {
		return none, err
	}
	return games.Evaluation{
		Name: "trained", Fingerprint: fingerprint(data), Pawn: game.Evaluators[0].Pawn, New: open,
	}, nil
}

// Evaluators returns a maker of evaluators with these weights, if they fit the game.
func (w *Weights) Evaluators(game *games.Game) (func() games.Evaluator, error) {
	if w.Game != game.Name {
		return nil, fmt.Errorf("the evaluation is for %s, not %s", w.Game, game.Name)
	}
	seed, err := Seed(game)
	if err != nil {
		return nil, err
	}
	if n := w.Network; len(w.Tables) != len(seed.Tables()) || n != nil && !n.fits(seed.Layout(n.Shape)) {
		return nil, fmt.Errorf("its weights do not fit the evaluation of %s", game.Name)
	}
	return seed.With(w.Tables, w.Network), nil
}

func (n *Network) fits(l *Layout) bool {
	return n.Inputs() == n.KingBuckets*len(l.Worth) && n.MotifInputs() == l.Motifs
}

// Builtin returns a game's three evaluations: the shipped file's, its tables alone, and the formulas.
// Training keeps the scale, so all have one Pawn. Nothing is read until an evaluator is wanted.
func Builtin(shipped []byte, formula games.Evaluation) []games.Evaluation {
	read := sync.OnceValue(func() *Weights {
		w, err := Read(shipped)
		if err != nil {
			panic(fmt.Sprint("the shipped evaluation: ", err))
		}
		return w
	})
	lazily := func(name string, network func() *Network, suffix string) games.Evaluation {
		maker := sync.OnceValue(func() func() games.Evaluator {
			return formula.New().(Evaluator).With(read().Tables, network())
		})
		open := func() games.Evaluator { return maker()() }
		return games.Evaluation{Name: name, Fingerprint: fingerprint(shipped) + suffix, Pawn: formula.Pawn, New: open}
	}
	return []games.Evaluation{
		lazily(NetworkName, func() *Network { return read().Network }, ""),
		lazily(TablesName, func() *Network { return nil }, "-tables"),
		formula,
	}
}
