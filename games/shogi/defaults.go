package shogi

import (
	_ "embed" // for the shipped models

	"github.com/sentei/sentei/games"
)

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
		"aspiration.window":       21,
		"exchange.noisy":          226,
		"exchange.quiet":          17,
		"futility.base":           91,
		"futility.checks":         1,
		"futility.margin":         113,
		"history.margin":          2433,
		"late.base":               488,
		"late.falling":            52,
		"late.scale":              206,
		"learned.generate.base":   -494,
		"learned.generate.slope":  176,
		"learned.noisy.base":      -452,
		"learned.noisy.slope":     253,
		"learned.prune.base":      -371,
		"learned.prune.slope":     186,
		"learned.rest.base":       -185,
		"learned.rest.slope":      150,
		"null.base":               335,
		"null.margin":             522,
		"order.bonus":             309,
		"ordering.par":            -308,
		"ordering.relief":         28,
		"prune.pv.caution":        4,
		"quiescence.delta.margin": 148,
		"razor.margin":            416,
		"reduction.base":          80,
		"reduction.check":         103,
		"reduction.cut":           89,
		"reduction.history":       85,
		"reduction.noisy":         100,
		"reduction.scale":         58,
		"reverse.improving":       15,
		"reverse.margin":          229,
	}
	game.PresetParams = map[string]map[string]int{
		"futility": {"futility.base": 84, "futility.margin": 111, "reverse.improving": 26, "reverse.margin": 354},
		"hand":     {"prune.pv": 1},
		"learned":  {"prune.pv": 1, "prune.pv.caution": 1},
	}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
