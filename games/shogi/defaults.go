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
		"aspiration.window":           34,
		"correction.reach":            100,
		"exchange.noisy":              232,
		"exchange.quiet":              3,
		"futility.base":               141,
		"futility.checks":             1,
		"futility.margin":             144,
		"history.depth":               3,
		"history.margin":              2267,
		"late.base":                   545,
		"late.falling":                52,
		"late.scale":                  309,
		"learned.generate.base":       -247,
		"learned.generate.slope":      287,
		"learned.noisy.base":          -325,
		"learned.noisy.slope":         183,
		"learned.prune":               0,
		"learned.prune.base":          -371,
		"learned.prune.slope":         186,
		"learned.rest.base":           -309,
		"learned.rest.slope":          64,
		"null.base":                   332,
		"null.margin":                 551,
		"order.bonus":                 362,
		"ordering.par":                -63,
		"ordering.relief":             34,
		"prune.pv.caution":            3,
		"quiescence.delta.margin":     153,
		"quiescence.recaptures.after": 9,
		"razor.margin":                415,
		"reduction.base":              82,
		"reduction.check":             115,
		"reduction.cut":               79,
		"reduction.falling":           51,
		"reduction.history":           149,
		"reduction.killer":            78,
		"reduction.noisy":             129,
		"reduction.pv":                71,
		"reduction.scale":             58,
		"reverse.improving":           2,
		"reverse.margin":              221,
		"singular.margin":             18,
	}
	game.PresetParams = map[string]map[string]int{
		"futility": {"futility.base": 19, "futility.margin": 85, "reverse.improving": 23, "reverse.margin": 272},
		"hand":     {"prune.pv": 1},
		"learned":  {"prune.pv": 1, "prune.pv.caution": 2},
	}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
