package chess

import (
	_ "embed" // for the shipped models

	"github.com/sentei/sentei/games"
)

// lichessPawn is a search's score where Lichess's Stockfish gives 100. Least squares on 60 of its games, at 4,000
// or 5,000 nodes, gave 58 to 70 under the three evaluations.
const lichessPawn = 65

var (
	//go:embed models/network.eval
	shippedEvaluation []byte
	//go:embed models/learned.sentei
	learnedModel []byte
	//go:embed models/paper.sentei
	paperModel []byte
)

// setDefaults gives the game its search parameters and its shipped models. The
// page docs/results.md says how the numbers were set.
func setDefaults(game *games.Game) {
	game.Params = map[string]int{
		"aspiration.window":      5,
		"correction":             1,
		"exchange.noisy":         117,
		"exchange.quiet":         20,
		"futility.base":          174,
		"futility.checks":        1,
		"futility.margin":        52,
		"history.depth":          3,
		"history.margin":         1853,
		"late.base":              889,
		"late.falling":           60,
		"late.scale":             156,
		"learned.generate.base":  -515,
		"learned.generate.slope": 199,
		"learned.noisy.base":     -310,
		"learned.noisy.slope":    286,
		"learned.prune":          0,
		"learned.prune.base":     -324,
		"learned.prune.slope":    249,
		"learned.rest.base":      -440,
		"learned.rest.slope":     140,
		"null.base":              308,
		"null.margin":            197,
		"order.bonus":            363,
		"order.tactics":          1,
		"ordering.par":           -241,
		"ordering.relief":        14,
		"prune.pv.caution":       4,
		"razor.margin":           250,
		"reduction.base":         77,
		"reduction.check":        96,
		"reduction.cut":          88,
		"reduction.falling":      47,
		"reduction.history":      155,
		"reduction.killer":       74,
		"reduction.noisy":        121,
		"reduction.pv":           91,
		"reduction.scale":        66,
		"reverse.improving":      52,
		"reverse.margin":         64,
		"singular.margin":        20,
	}
	game.PresetParams = map[string]map[string]int{
		"futility": {"futility.base": 103, "futility.margin": 60, "reverse.improving": 49, "reverse.margin": 72},
		"hand":     {"prune.pv": 1},
		"learned":  {"prune.pv": 1, "prune.pv.caution": 3},
	}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
