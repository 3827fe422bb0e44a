package ablation

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

func TestOnlyThePlantedFeatureHasWorthAndOnlyAnUnsharedCallIsSaved(t *testing.T) {
	game := chess.Game()
	shipped, err := pruning.ReadModel(game.Models[pruning.Learned])
	if err != nil {
		t.Fatal(err)
	}
	samples := &pruning.Samples{Schema: shipped.Schema}
	samples.Schema.Inputs = slices.DeleteFunc(shipped.Inputs, func(in pruning.Input) bool {
		return in.Name != "depth" && in.Name != "gap"
	})
	samples.Schema.Inputs = append(samples.Schema.Inputs,
		pruning.Input{Name: "exchange", Stage: pruning.PerCandidate, Edges: []int{0}})
	samples.Schema.Features = []pruning.Feature{
		{Name: "planted", Inputs: []string{"gap"}}, {Name: "idle", Inputs: []string{"depth"}},
		{Name: "costly", Inputs: []string{"exchange"}}, {Name: "also", Inputs: []string{"depth", "exchange"}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 8000 {
		bins := []uint8{uint8(1 + random.IntN(3)), uint8(random.IntN(2)), uint8(random.IntN(2))}
		positive := random.Float64() < 0.5-0.45*float64(bins[1])
		samples.Add(pruning.Sample{
			Game: uint32(i / 100), Decision: pruning.Prune, Positive: positive, Weight: 1, Bins: bins,
		})
	}
	r, err := Run(t.Context(), game, samples, learn.Options{}, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	prune, parts := slices.Index(r.Decisions, "prune"), map[string]Part{}
	for _, part := range slices.Concat(r.Features, r.Questions) {
		parts[part.Name] = part
		if worth := part.Worth[prune]; (worth > 0.1) != (part.Name == "planted") {
			t.Errorf("%s is worth %.3f", part.Name, worth)
		}
	}
	call := parts["inspect"]
	if r.Features[len(r.Features)-1].Name != "planted" || !slices.Equal(call.Features, []string{"costly", "also"}) {
		t.Errorf("%+v", r)
	}
	if call.MoveNanoseconds <= parts["costly"].MoveNanoseconds+parts["also"].MoveNanoseconds ||
		parts["planted"].MoveNanoseconds != 0 {
		t.Errorf("the costs are %+v", parts)
	}
}
