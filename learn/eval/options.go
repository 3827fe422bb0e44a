package eval

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/work"
)

// The defaults of Options.
const (
	DefaultEpochs  = 8
	DefaultRate    = 0.002
	DefaultHorizon = 6
	DefaultSpread  = 15
	DefaultUnits   = 64
	// DefaultRateFrom replaces DefaultRate under Options.From.
	DefaultRateFrom = 0.0005
)

// The default weight decay is decayPositions over the number of positions. A fixed one
// makes the network forget all but the last so many, however many there are.
// A start stands for positions that are not there, which a strong decay would erase.
const decayPositions, mostDecay, mostDecayFrom = 1.5e6, 4, 0.1

// Shape is the form of a network.
type Shape = evalnet.Shape

// Weights is a trained evaluation.
type Weights = evalnet.Weights

// Options says how to train. The zero value works.
type Options struct {
	// TablesOnly leaves out the network.
	TablesOnly bool
	// From, unless nil, has the network to start from, and the tables, which stay as they are.
	From *Weights
	// Shape is the network's. A zero in it means what From has, or else DefaultUnits, one bucket, or all
	// pieces in hand. It may add units and motifs to those of From, and split its buckets. Motifs raise
	// the default of Units to the 128 that they need.
	Shape Shape
	// Spread is by how much a term of the formulas is expected to be wrong.
	Spread float64
	// Epochs, Rate and Decay are the network's passes over the positions, its
	// first learning rate and its weight decay.
	Epochs      int
	Rate, Decay float64
	// Horizon is the number of plies over which later scores fade from a label,
	// and ResultShare the part of the label that is the game's result.
	Horizon, ResultShare float64

	// Dir, unless empty, is a folder for the scratch file and for a checkpoint, from which the same
	// call goes on after an interruption. It is removed at the end.
	Dir string
	// Seed decides the result, whatever the Jobs. Zero of those means one for each core.
	Seed uint64
	Jobs int
	// Progress, unless nil, is told the stage, its unit, and how many are done of how many.
	Progress work.Progress
}

// CheckShape reports whether a network of that Shape can be trained, and can start as From has it.
func (o Options) CheckShape(game *games.Game) error {
	if err := o.shape().Check(); err != nil || o.From == nil {
		return err
	}
	_, err := o.From.Evaluators(game)
	switch {
	case err != nil:
	case o.TablesOnly:
		err = errors.New("--tables-only fits no network")
	case o.From.Network == nil:
		err = errors.New("it has no network")
	default:
		err = o.shape().Extends(o.From.Network.Shape)
	}
	if err != nil {
		return fmt.Errorf("cannot start --from that evaluation: %w", err)
	}
	return nil
}

// shape fills in the zeros of Shape.
func (o Options) shape() Shape {
	s, usual := o.Shape, Shape{Units: DefaultUnits, KingBuckets: 1, OutputBuckets: 1, Held: evalnet.MostHeld}
	if o.From != nil && o.From.Network != nil {
		usual = o.From.Network.Shape
	}
	if s.Motifs {
		usual.Units = max(usual.Units, evalnet.MotifUnits)
	}
	return Shape{
		Units: cmp.Or(s.Units, usual.Units), Held: cmp.Or(s.Held, usual.Held),
		KingBuckets:   cmp.Or(s.KingBuckets, usual.KingBuckets),
		OutputBuckets: cmp.Or(s.OutputBuckets, usual.OutputBuckets),
		Absolute:      s.Absolute || usual.Absolute, Alone: s.Alone || usual.Alone,
		Motifs: s.Motifs || usual.Motifs,
	}
}

// FirstRate is Rate or its default.
func (o Options) FirstRate() float64 {
	if o.From != nil {
		return cmp.Or(o.Rate, DefaultRateFrom)
	}
	return cmp.Or(o.Rate, DefaultRate)
}

// decay is Decay, or its default for so many positions.
func (o Options) decay(positions int) float64 {
	usual := min(decayPositions/float64(positions), mostDecay, 0.5/o.FirstRate())
	if o.From != nil {
		usual = min(usual, mostDecayFrom)
	}
	return cmp.Or(o.Decay, usual)
}
