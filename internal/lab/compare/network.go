// Package compare is the player that compares positions, after "DeepChess" by
// David, Netanyahu and Wolf, as Pires and Pedrini rebuilt it. An autoencoder
// learns to pack a position into 100 numbers. Two copies of its encoder then feed
// a head, and the whole learns which of two positions is the better for First.
package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/internal/lab/nn"
)

// Kind is the preset's name, and the kind of its weights file.
const Kind = "compare"

// The widths of the layers.
const (
	sparseWidth = 600
	codeWidth   = 100
	headWidth   = 400
)

// block is a dense layer, normalised and rectified.
type block struct {
	dense *nn.Dense
	norm  *nn.BatchNorm
}

// tower is a run of blocks.
type tower []block

func newTower(name string, random *rand.Rand, widths ...int) (t tower) {
	for i, width := range widths[1:] {
		layer := fmt.Sprintf("%s.%d", name, i+1)
		t = append(t, block{nn.NewDense(layer, widths[i], width, random), nn.NewBatchNorm(layer+".norm", width)})
	}
	return t
}

func (t tower) stack() (s nn.Stack) {
	for _, b := range t {
		s = append(s, b.dense, b.norm, &nn.ReLU{})
	}
	return s
}

func (t tower) fold() (layers []*nn.Dense) {
	for _, b := range t {
		layers = append(layers, b.norm.Fold(b.dense.Weights.Value, b.dense.Bias.Value.Data))
	}
	return layers
}

// network is the comparator in the form that trains.
type network struct {
	input         *nn.Embedding
	inputNorm     *nn.BatchNorm
	dropout       *nn.Dropout
	encoder, head tower
	verdict       *nn.Dense

	encoding, judging nn.Stack
}

// newNetwork gives zero weights if random is nil.
func newNetwork(bits int, random *rand.Rand) *network {
	n := &network{
		input:     nn.NewEmbedding("input", bits, sparseWidth, 0.03, random),
		inputNorm: nn.NewBatchNorm("input.norm", sparseWidth),
		dropout:   &nn.Dropout{},
		encoder:   newTower("encoder", random, sparseWidth, 400, 200, codeWidth),
		head:      newTower("head", random, 2*codeWidth, headWidth, 200, 100),
		verdict:   nn.NewDense("verdict", 100, 2, random),
	}
	n.encoding = append(nn.Stack{n.inputNorm, &nn.ReLU{}, n.dropout}, n.encoder.stack()...)
	n.judging = append(n.head.stack(), n.verdict)
	return n
}

func (n *network) encoderParams() []*nn.Param {
	return slices.Concat(n.input.Params(), n.encoding.Params())
}

func (n *network) params() []*nn.Param { return slices.Concat(n.encoderParams(), n.judging.Params()) }

func (n *network) encode(positions [][]int32, pass nn.Pass) *nn.Matrix {
	return n.encoding.Forward(n.input.Forward(positions), pass)
}

func (n *network) learnEncoding(grad *nn.Matrix, pass nn.Pass) {
	n.input.Backward(n.encoding.Backward(grad, pass))
}

// compare takes positions two by two, and returns for each the logit that it is
// the better of its pair. Both go through one encoder, so they share its weights.
func (n *network) compare(positions [][]int32, pass nn.Pass) *nn.Matrix {
	return n.judging.Forward(n.encode(positions, pass).Reshape(2*codeWidth), pass)
}

func (n *network) learnComparison(grad *nn.Matrix, pass nn.Pass) {
	n.learnEncoding(n.judging.Backward(grad, pass).Reshape(codeWidth), pass)
}

// description is what a weights file holds beside the matrices.
type description struct {
	Game string `json:"game"`
}

func loadNetwork(e *encoding, data []byte) (*network, error) {
	var d description
	file, err := nn.Unmarshal(data, Kind, &d)
	if err != nil {
		return nil, err
	}
	if d.Game != e.game.Name {
		return nil, fmt.Errorf("the model is for %q, not %s", d.Game, e.game.Name)
	}
	n := newNetwork(e.size, nil)
	return n, file.Load(n.params())
}
