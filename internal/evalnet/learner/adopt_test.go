package learner

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/sentei/sentei/internal/evalnet"
)

var oddWorths = []int{0, 0, 901, -901, 100, -100}

func randomLearner(shape evalnet.Shape, random *rand.Rand) *Learner {
	l := newLearner(shape, oddWorths...)
	randomFloats(random, l.bias.value, 1)
	for _, b := range l.blocks {
		randomFloats(random, b.rows.value, 0.3)
		randomFloats(random, b.outputs.value, 0.5)
	}
	l.Round()
	return l
}

func TestAdoptingKeepsEveryWeight(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, shape := range []evalnet.Shape{
		{Units: 32, KingBuckets: 1, OutputBuckets: 1}, {Units: 64, KingBuckets: 3, OutputBuckets: 5, Alone: true},
		{Units: 160, KingBuckets: 2, OutputBuckets: 1, Alone: true, Motifs: true},
	} {
		old, l := randomLearner(shape, random).Network, newLearner(shape, oddWorths...)
		if l.Adopt(old); !reflect.DeepEqual(l.Network, old) {
			t.Errorf("%+v: the weights differ", shape)
		}
	}
}

func TestFurtherUnitsLearn(t *testing.T) {
	old := randomLearner(evalnet.Shape{Units: 32, KingBuckets: 1, OutputBuckets: 1}, rand.New(rand.NewPCG(11, 12)))
	l := newLearner(evalnet.Shape{Units: 64, KingBuckets: 1, OutputBuckets: 1})
	l.Adopt(old.Network)
	batch := []Sample{{Inputs: []uint16{evalnet.Always, 2, evalnet.Always, 3}, Slope: 1}}
	before := l.Score(0, &batch[0])
	l.Learn(1, batch, Update{Number: 1, Rate: 0.1})
	if after := l.Score(0, &batch[0]); after >= before {
		t.Errorf("the score went from %d to %d", before, after)
	}
}
