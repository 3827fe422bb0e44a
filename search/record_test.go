package search

import (
	"bytes"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

func TestAModelCarriesTheOrderingThatItWasRecordedUnder(t *testing.T) {
	game := chess.Game()
	model, err := pruning.ReadModel(game.Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	tables, err := ordering.TablesOf(model)
	if err != nil {
		t.Fatal(err)
	}
	plain := *model
	plain.Ordering = nil
	samples := map[bool]*pruning.Samples{}
	for i, c := range []struct {
		Options
		want bool
	}{
		{Options{Model: model}, true},
		{Options{Model: model, Params: map[string]int{"ordering": 0}}, false},
		{Options{Model: &plain}, false},
		{Options{Preset: pruning.Hand, Model: model}, false},
		{Options{Preset: pruning.Hand, Model: model, Params: map[string]int{"ordering": 1}}, true},
		{Options{Model: tables}, true},
	} {
		c.HashMB = 1
		s, err := New(game, c.Options)
		if err != nil {
			t.Fatal(err)
		}
		recorder, err := s.Record(pruning.RecorderOptions{})
		if err != nil {
			t.Fatal(err)
		}
		samples[c.want] = recorder.Take()
		carried := bytes.Equal(samples[c.want].Schema.Ordering, model.Ordering)
		if orders := s.RankQuiets(game.Start(), games.NoMove) != nil; orders != c.want || carried != c.want {
			t.Errorf("case %d: it orders: %v, and its samples hold the ordering: %v", i, orders, carried)
		}
	}
	if samples[true].Merge(samples[false]) == nil {
		t.Error("samples under different orderings were joined")
	}
}
