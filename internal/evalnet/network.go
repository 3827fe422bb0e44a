// Package evalnet holds the weights of the games' trained evaluations, and the kernels that run them.
// Such an evaluation is a set of tables, and optionally a network whose score is added to theirs.
//
// The network is an NNUE: it has one hidden layer, whose sums are updated move by move, after Yu Nasu's
// "Efficiently Updatable Neural-Network-based Evaluation Functions for Computer Shogi". It runs in
// integers, so every processor gives the same scores.
//
// Each side has its own view of a position: a list of inputs that are on. A view's
// sums are clipped to the range from 0 to 1 and squared. The output weighs the
// mover's view and the other side's.
//
// In chess an input is a piece on a square, mirrored by the king's wing. In shogi it is a piece's
// offset from the viewer's king, or a piece in hand. Chess endings without pawns, or with fewer
// than six pieces, are left to the tables.
//
// An evaluation's file is a container. Its header has the keys game and origin, and the counts
// tables, inputs and hidden, the last of which is 0 without a network. Signed 16-bit weights
// follow: those of the tables, a row for each input, the two output rows, and the output's bias.
package evalnet

// Hidden is the number of units in each view.
const Hidden = 64

const (
	// None is the input whose weights are zero. It pads a Change.
	None = 0
	// Always is on in every view, and so holds the bias.
	Always = 1
	// FirstInput is the first input that a game may define.
	FirstInput = 2
)

const (
	// one is a fully active unit.
	one = 256
	// outputUnit is the score that an output weight of 1 gives such a unit.
	outputUnit = 2
	// mostOutput keeps an activation times its weight within 16 bits.
	mostOutput = 127
)

// Row holds a number for each hidden unit.
type Row [Hidden]int16

// Network is read-only in use, so threads share it.
type Network struct {
	// Rows holds each input's weights.
	Rows []Row
	// Output holds the weights of the mover's view, then of the other side's.
	Output [2]Row
	// Bias is added to the score.
	Bias int16
}

// Sums holds both sides' hidden sums.
type Sums [2]Row

// Change lists, for each side, two inputs that a move switches on and then two
// that it switches off.
type Change [2][4]uint16

// Sum adds up a view from nothing. The inputs are below len(n.Rows).
func (n *Network) Sum(to *Row, inputs []uint16) { sum(to, n.Rows, inputs) }

// Step applies a move to the sums before it. The inputs are below len(n.Rows).
func (n *Network) Step(to, from *Sums, change *Change) { step(to, from, n.Rows, change) }

// StepBack takes a move back from the sums after it.
func (n *Network) StepBack(to, from *Sums, change *Change) {
	var reverse Change
	for side, c := range change {
		reverse[side] = [4]uint16{c[2], c[3], c[0], c[1]}
	}
	n.Step(to, from, &reverse)
}

// Score returns the output for the side to move, which is 0 or 1.
func (n *Network) Score(sums *Sums, mover int) int {
	return int(output(&sums[mover&1], &sums[mover&1^1], &n.Output))/(one*one/outputUnit) + int(n.Bias)
}

// Sound reports whether all paths compute the network alike.
func (n *Network) Sound() bool {
	for _, row := range n.Output {
		for _, weight := range row {
			if weight < -mostOutput || weight > mostOutput {
				return false
			}
		}
	}
	return len(n.Rows) >= FirstInput && n.Rows[None] == Row{}
}
