package pruning_test

import (
	"fmt"
	"log"

	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/pruning"
)

func ExampleReadModel() {
	model, err := pruning.ReadModel(shogi.Game().Models[pruning.Learned])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Game, model.Kind, model.Features[0].Inputs)
	// Output: shogi learned [depth gap]
}
