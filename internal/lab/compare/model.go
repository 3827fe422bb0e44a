package compare

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
)

// Model is a comparator in the form that plays, with each batch norm folded into
// the layer before it. Players may share one.
type Model struct {
	*encoding
	input   *nn.Dense
	encoder []*nn.Dense
	// joint is the head's first layer, and head the rest of it.
	joint   *nn.Dense
	head    []*nn.Dense
	verdict *nn.Dense
}

// Load reads a model's file.
func Load(game *games.Game, data []byte) (*Model, error) {
	e, err := newEncoding(game)
	if err != nil {
		return nil, err
	}
	n, err := loadNetwork(e, data)
	if err != nil {
		return nil, err
	}
	head := n.head.fold()
	return &Model{e, n.inputNorm.Fold(n.input.Table.Value, nil), n.encoder.fold(), head[0], head[1:], n.verdict}, nil
}

// code is what the encoder makes of the position with that key.
type code struct {
	key    uint64
	values [codeWidth]float32
}

// codeBytes is the size of a code.
const codeBytes = 8 + 4*codeWidth

// comparer runs a model for one thread.
type comparer struct {
	*Model
	cache []code
	// halves holds what the last code on each side of a comparison adds to the
	// joint layer. One side, a bound or a parent, seldom changes.
	halves [2]struct {
		key  uint64
		sums [headWidth]float32
	}
	ones    []int32
	buffers [2][sparseWidth]float32
}

// code returns a position's code, from the cache if it is there.
func (c *comparer) code(p games.Position) code {
	// No key is zero, which marks an empty slot.
	key := max(p.Status().Key, 1)
	slot := &c.cache[key%uint64(len(c.cache))]
	if slot.key != key {
		sums := c.buffers[0][:]
		copy(sums, c.input.Bias.Value.Data)
		c.ones = c.encode(c.ones[:0], p)
		nn.AddRows(sums, c.input.Weights.Value, c.ones)
		slot.key, slot.values = key, [codeWidth]float32(c.through(c.encoder, sums))
	}
	return *slot
}

// through rectifies x, which is in the first buffer, and passes it through rectified layers.
func (c *comparer) through(layers []*nn.Dense, x []float32) []float32 {
	nn.Rectify(x)
	for i, layer := range layers {
		out := c.buffers[(i+1)%2][:layer.Bias.Value.Cols]
		layer.Apply(out, x)
		nn.Rectify(out)
		x = out
	}
	return x
}

// compare returns the logit that a is better for First than b.
func (c *comparer) compare(a, b *code) float32 {
	sums := c.buffers[0][:headWidth]
	copy(sums, c.joint.Bias.Value.Data)
	for side, of := range [2]*code{a, b} {
		half := &c.halves[side]
		if half.key != of.key {
			half.key, half.sums = of.key, [headWidth]float32{}
			nn.AddWeightedRows(half.sums[:], c.joint.Weights.Value.Slice(side*codeWidth, (side+1)*codeWidth),
				of.values[:])
		}
		nn.AddScaled(sums, half.sums[:], 1)
	}
	var logits [2]float32
	c.verdict.Apply(logits[:], c.through(c.head, sums))
	return (logits[0] - logits[1]) / 2
}
