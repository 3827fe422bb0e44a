package chess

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
		"aspiration.window":       5,
		"exchange.noisy":          220,
		"exchange.quiet":          4,
		"futility.base":           248,
		"futility.checks":         1,
		"futility.margin":         85,
		"history.margin":          1692,
		"late.base":               1622,
		"late.falling":            48,
		"late.scale":              154,
		"learned.generate.base":   -200,
		"learned.generate.slope":  220,
		"learned.noisy.base":      -315,
		"learned.noisy.slope":     261,
		"learned.prune.base":      -324,
		"learned.prune.slope":     249,
		"learned.rest.base":       -200,
		"learned.rest.slope":      260,
		"null.base":               324,
		"null.margin":             223,
		"order.bonus":             303,
		"ordering.par":            -293,
		"ordering.relief":         21,
		"prune.pv.caution":        8,
		"quiescence.delta.margin": 119,
		"razor.margin":            237,
		"reduction.base":          80,
		"reduction.check":         85,
		"reduction.cut":           101,
		"reduction.history":       149,
		"reduction.noisy":         126,
		"reduction.scale":         66,
		"reverse.improving":       11,
		"reverse.margin":          83,
	}
	game.PresetParams = map[string]map[string]int{
		"futility": {"futility.base": 171, "futility.margin": 117, "reverse.improving": 6, "reverse.margin": 124},
		"hand":     {"prune.pv": 1},
		"learned":  {"prune.pv": 1, "prune.pv.caution": 2, "razor.margin": 223},
	}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
