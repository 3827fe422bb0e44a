package sequence

import (
	"cmp"
	"slices"

	"github.com/sentei/sentei/internal/lab/nn"
)

// batch runs whole games through a model. The paper feeds each prefix of a game
// by itself; one pass over the game gives the same predictions at a fraction of
// the cost.
type batch struct {
	model   *Model
	stride  int
	dropout nn.Dropout

	// lines holds the games, longest first.
	lines  []line
	inputs [][]int32
	// The rest describes the predictions: their place, and the true entry.
	places  []place
	targets []int32

	chosen, grad nn.Matrix
}

type place struct{ line, ply, row int }

// forward returns the logits of the moves to predict, each game's in order.
func (b *batch) forward(lines []line, pass nn.Pass) *nn.Matrix {
	b.lines = append(b.lines[:0], lines...)
	slices.SortStableFunc(b.lines, func(x, y line) int { return cmp.Compare(len(y.entries), len(x.entries)) })
	b.inputs, b.places, b.targets = b.inputs[:0], b.places[:0], b.targets[:0]
	lstm, first := b.model.lstm, []int32{opening}
	lstm.Steps = make([]int, len(b.lines[0].entries))
	for ply := range lstm.Steps {
		for i, l := range b.lines {
			if ply >= len(l.entries) {
				break
			}
			if ply%b.stride == 0 {
				b.places, b.targets = append(b.places, place{i, ply, len(b.inputs)}), append(b.targets, l.entries[ply])
			}
			input := first
			if ply > 0 {
				input = l.entries[ply-1 : ply]
			}
			b.inputs = append(b.inputs, input)
			lstm.Steps[ply]++
		}
	}
	states := lstm.Forward(b.model.embedding.Forward(b.inputs), pass)
	b.chosen.Resize(len(b.places), states.Cols)
	for i, at := range b.places {
		copy(b.chosen.Row(i), states.Row(at.row))
	}
	return b.model.output.Forward(b.dropout.Forward(&b.chosen, pass), pass)
}

// loss sums the cross-entropy over all words, so a small dictionary cannot
// flatter it. It leaves the gradient in logits.
func (b *batch) loss(logits *nn.Matrix) float64 {
	loss := nn.SoftmaxLoss(logits, b.targets)
	for _, target := range b.targets {
		if target == rare {
			loss += float64(b.model.rarePenalty())
		}
	}
	return loss
}

// learn adds the gradients of some games, and returns their mean loss.
func (b *batch) learn(lines []line, pass nn.Pass) float64 {
	logits := b.forward(lines, pass)
	loss := b.loss(logits)
	chosen := b.dropout.Backward(b.model.output.Backward(logits, pass), pass)
	b.grad.Resize(len(b.inputs), chosen.Cols).Zero()
	for i, at := range b.places {
		copy(b.grad.Row(at.row), chosen.Row(i))
	}
	b.model.embedding.Backward(b.model.lstm.Backward(&b.grad, pass))
	return loss / float64(len(b.targets))
}
