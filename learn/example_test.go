package learn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

func ExampleTrainPruning() {
	// Real samples come from pruning.ReadSamples. In these, only the first of
	// ten moves ever raises alpha.
	samples := &pruning.Samples{Schema: pruning.Schema{
		Game: "toy", Kind: pruning.PaperKind,
		Inputs:   []pruning.Input{{Name: "index", Stage: pruning.PerStep, Categories: 10}},
		Features: []pruning.Feature{{Name: "order", Inputs: []string{"index"}}},
	}}
	for game := range uint32(200) {
		for index := range uint8(10) {
			samples.Add(pruning.Sample{
				Game: game, Decision: pruning.Prune, Positive: index == 0, Weight: 1, Bins: []uint8{index},
			})
		}
	}

	model, report, err := learn.TrainPruning(context.Background(), samples, learn.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a model of %s, measured on %d games\n", model.Game, report.HeldOutGames)
	fmt.Printf("AUC %.2f, wrongly pruned %.0f%%\n", report.Metrics.AUC, 100*report.Metrics.WronglyPruned)
	// Output:
	// a model of toy, measured on 20 games
	// AUC 1.00, wrongly pruned 0%
}
