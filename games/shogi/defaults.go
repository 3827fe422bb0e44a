package shogi

import "github.com/sentei/sentei/games"

// setDefaults gives the game its search parameters and shipped models.
func setDefaults(game *games.Game) {
	game.Params = map[string]int{}
	game.PresetParams = map[string]map[string]int{}
	game.Models = map[string][]byte{}
}
