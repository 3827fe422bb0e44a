package learn

import (
	"reflect"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

func TestQuantising(t *testing.T) {
	for _, c := range []struct {
		exact   tables
		want    [][]int16
		clipped bool
	}{
		{tables{{1, -0.51 / pruning.Scale}, {0.49 / pruning.Scale, -2.5}}, [][]int16{{128, -1}, {0, -320}}, false},
		{tables{{1, -300}, {200, 2}, {1, 0}}, [][]int16{{128, -16319}, {16319, 256}, {128, 0}}, true},
		{tables{{1e9}}, [][]int16{{32767}}, true},
	} {
		var weights [][][pruning.Decisions]int16
		for _, table := range c.exact {
			weights = append(weights, make([][pruning.Decisions]int16, len(table)))
		}
		clipped := c.exact.quantise(weights, pruning.Rest)
		got := make([][]int16, len(weights))
		for i, table := range weights {
			for _, entry := range table {
				got[i] = append(got[i], entry[pruning.Rest])
			}
		}
		if clipped != c.clipped || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v gave %v, clipped %v; want %v, clipped %v", c.exact, got, clipped, c.want, c.clipped)
		}
	}
}

func TestNoThresholdActsOnAnUnfittedDecision(t *testing.T) {
	_, table, err := pruning.NewPolicy(&games.Game{}, pruning.None, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []pruning.Kind{pruning.LearnedKind, pruning.PaperKind} {
		for _, d := range kind.Decisions() {
			name := string(kind) + "." + d.String()
			if table.Set(name+".base", 100*neverLogit+1) == nil || table.Set(name+".slope", -1) == nil {
				t.Errorf("the threshold %s can rise above %d logits", name, neverLogit)
			}
		}
	}
}
