package evalnet_test

import (
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

func TestAFileOfVersion2ReadsAsItWasWritten(t *testing.T) {
	shape := evalnet.Shape{Units: 32, KingBuckets: 2, OutputBuckets: 3, Held: 4, Absolute: true, Alone: true}
	want := &evalnet.Weights{Game: "shogi", Tables: []int16{1, -2}, Network: evalnet.RandomNetwork(shape, 6, 0, 300)}
	if got, err := evalnet.Read(must(os.ReadFile("testdata/version2.eval"))); !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, error %v", got, err)
	}
}

// A file holds no layout, so what its rows mean must never change.
func TestStoredNetworksKeepTheirInputs(t *testing.T) {
	want := map[string][]int{
		"chess": {-159910, 78448, 215079, -166071, 316921}, "shogi": {18534, 61450, -55396, -67564, 298587},
	}
	eachGame(t, func(t *testing.T, game *games.Game, seed evalnet.Evaluator) {
		var sums []int
		for _, shape := range shapes {
			shape.Alone = true
			evaluator, sum := seed.With(seed.Tables(), randomNetwork(seed, shape))(), 0
			wander(game, 10, func(p games.Position) {
				if _, used := seed.Placement(p); used {
					sum += evaluator.Evaluate(p)
				}
			})
			sums = append(sums, sum)
		}
		if !slices.Equal(sums, want[game.Name]) {
			t.Errorf("the scores add up to %#v", sums)
		}
	})
}
