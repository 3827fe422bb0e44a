// Package evalnet holds the weights of the games' trained evaluations, and the kernels that run them.
// Such an evaluation is a set of tables, and optionally a network, whose score is added to theirs or
// stands alone.
//
// The network is an NNUE: it has one hidden layer, whose sums are updated move by move, after Yu Nasu's
// "Efficiently Updatable Neural-Network-based Evaluation Functions for Computer Shogi". It runs in
// integers, so every processor gives the same scores.
//
// Each side has its own view of a position: a list of inputs that are on. A view's
// sums are clipped to the range from 0 to 1 and squared. The output weighs the
// mover's view and the other side's. A network that stands alone also adds the
// mover's first sum, unclipped, and subtracts the other side's: these carry the material.
//
// In chess an input is a piece on a square. In shogi it is a piece in hand, or a piece on the board by
// its offset from the viewer's king or by its square. A view is mirrored by its king's wing. That king's
// square picks a king bucket, which is a set of rows for all inputs, and the number of pieces on the
// board picks an output bucket. Chess endings without pawns, or with fewer than six pieces, are left
// to the tables. So are shogi positions without a king, or with no more than half of a set.
//
// The mover's view can also have motifs: attacked pieces, pins, mobility and dangers to the kings. Chess
// adds forks, passed pawns and the material, and shogi what drops can do. One move can change any of them,
// so they are added afresh for each score. They reach only the first 128 units, and have no king buckets.
//
// An evaluation's file is a container. Its header has the keys game and origin, the counts tables, inputs
// and motif_inputs, and the keys of Shape, whose hidden is 0 without a network. Signed 16-bit weights
// follow: those of the tables, a row for each input of each king bucket, a short row for each motif, two
// rows for each output bucket, and a bias for each. Version 1 has no key of Shape but hidden.
package evalnet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sentei/sentei/internal/sys/hugepage"
)

const (
	// None is the input whose weights are zero. It pads a Change.
	None = 0
	// Always is on in every view, and so holds the bias.
	Always = 1
	// FirstInput is the first input that a game may define.
	FirstInput = 2
)

const (
	// One is a fully active unit.
	One = 256
	// OutputUnit is the score that an output weight of 1 gives such a unit.
	OutputUnit = 2
	// MostOutput keeps an activation times its weight within 16 bits.
	MostOutput = 127
)

// The limits of a Shape, whose units come in blocks.
const (
	Block       = 32
	MostUnits   = 512
	MostBuckets = 16
	MostHeld    = 18
)

// Shape is the form of a network.
type Shape struct {
	// Units is the number of hidden units in each view.
	Units         int `json:"hidden"`
	KingBuckets   int `json:"king_buckets"`
	OutputBuckets int `json:"output_buckets"`
	// Held is the most pieces of a kind in hand that a view tells apart.
	Held int `json:"held"`
	// Absolute means that a shogi piece counts by its square, and not by its offset from the king.
	Absolute bool `json:"absolute,omitempty"`
	// Motifs means that the mover's view also has the game's motifs.
	Motifs bool `json:"motifs,omitempty"`
	// Alone means that the tables' score is not added.
	Alone bool `json:"alone,omitempty"`
}

// Check reports the first number that is out of range, by the name of its flag.
func (s Shape) Check() error {
	within := func(flag string, value, most int) error {
		if value < 1 || value > most {
			return fmt.Errorf("--%s is %d; it must be from 1 to %d", flag, value, most)
		}
		return nil
	}
	if s.Units < Block || s.Units > MostUnits || s.Units%Block != 0 {
		return fmt.Errorf("--units is %d; it must be a multiple of %d, up to %d", s.Units, Block, MostUnits)
	}
	if s.Motifs && s.Units < MotifUnits {
		return fmt.Errorf("--units is %d; --motifs needs at least %d", s.Units, MotifUnits)
	}
	return cmp.Or(within("king-buckets", s.KingBuckets, MostBuckets),
		within("output-buckets", s.OutputBuckets, MostBuckets), within("held", s.Held, MostHeld))
}

// Extends reports why a network of this shape could not score exactly as one of the old shape does.
func (s Shape) Extends(old Shape) error {
	switch {
	case s.Units < old.Units:
		return fmt.Errorf("it has %d units, so --units cannot be fewer", old.Units)
	case s.KingBuckets%old.KingBuckets != 0:
		return fmt.Errorf("it has %d king buckets, so --king-buckets must be a multiple of that", old.KingBuckets)
	case s.OutputBuckets%old.OutputBuckets != 0:
		return fmt.Errorf("it has %d output buckets, so --output-buckets must be a multiple of that", old.OutputBuckets)
	case old.Motifs && !s.Motifs:
		return errors.New("it has --motifs, which cannot be taken away")
	case s.Held != old.Held || s.Absolute != old.Absolute || s.Alone != old.Alone:
		return fmt.Errorf("it has --held=%d --absolute=%t --alone=%t, which cannot change",
			old.Held, old.Absolute, old.Alone)
	}
	return nil
}

// Network is read-only in use, so threads share it.
type Network struct {
	Shape
	// Rows holds a weight for each king bucket, input and unit.
	Rows []int16
	// MotifRows holds one for each motif and each of the first MotifUnits.
	MotifRows []int16
	// Output holds, for each output bucket, the weights of the mover's view and then of the other side's.
	Output []int16
	// Bias holds what each output bucket adds to the score.
	Bias []int16

	vectors vectors
}

// NewNetwork returns a network of zeros, with that many inputs in all of its king buckets together,
// and that many motifs.
func NewNetwork(shape Shape, inputs, motifs int) *Network {
	size := inputs * shape.Units
	rows := hugepage.Make[int16](size + motifs*MotifUnits)
	return &Network{
		Shape: shape, Rows: rows[:size:size], MotifRows: rows[size:], vectors: widestVectors(),
		Output: make([]int16, shape.OutputBuckets*2*shape.Units), Bias: make([]int16, shape.OutputBuckets),
	}
}

// Inputs is the number of rows.
func (n *Network) Inputs() int { return len(n.Rows) / n.Units }

// Row returns an input's weights.
func (n *Network) Row(input int) []int16 { return n.Rows[input*n.Units:][:n.Units] }

// Change lists, for each side, two inputs that a move switches on and then two
// that it switches off.
type Change [2][4]uint16

// Apply sets one view's sums to those in from, with some inputs switched on and some off. The inputs
// are below n.Inputs().
func (n *Network) Apply(to, from []int16, on, off []uint16) {
	n.apply(to[:n.Units], from[:n.Units], on, off)
}

// Step applies a move to the sums of both views, the first side's and then the second's. It returns
// the score after the move, in that output bucket and for that side to move. The inputs are below n.Inputs().
func (n *Network) Step(to, from []int16, change *Change, bucket, mover int) int {
	units := n.Units
	to, from, mover = to[:2*units], from[:2*units], mover&1
	first, second := n.Output[(2*bucket+mover)*units:], n.Output[(2*bucket+1-mover)*units:]
	score := int(n.step(to, from, change, first, second))/(One*One/OutputUnit) + int(n.Bias[bucket])
	if n.Alone {
		score += (int(to[0]) - int(to[units])) * (1 - 2*mover)
	}
	return score
}

// sound reports whether all kernels compute the network alike.
func (n *Network) sound() bool {
	return slices.Min(n.Output) >= -MostOutput && slices.Max(n.Output) <= MostOutput &&
		!slices.ContainsFunc(n.Row(None), func(weight int16) bool { return weight != 0 })
}
