package chess

import (
	_ "embed" // for the shipped models

	"github.com/sentei/sentei/games"
)

var (
	//go:embed models/learned.sentei
	learnedModel []byte
	//go:embed models/paper.sentei
	paperModel []byte
)

// setDefaults gives the game its search parameters and its shipped models.
func setDefaults(game *games.Game) {
	game.Params = map[string]int{}
	game.PresetParams = map[string]map[string]int{}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
