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
		"aspiration.window":           50,
		"correction":                  1,
		"correction.reach":            100,
		"exchange.noisy":              380,
		"exchange.quiet":              45,
		"futility.base":               300,
		"futility.checks":             1,
		"futility.margin":             155,
		"history.depth":               3,
		"history.margin":              2700,
		"late.base":                   950,
		"late.falling":                52,
		"late.scale":                  115,
		"learned.generate.base":       -300,
		"learned.generate.slope":      287,
		"learned.noisy.base":          -310,
		"learned.noisy.slope":         215,
		"learned.prune":               0,
		"learned.prune.base":          -371,
		"learned.prune.slope":         186,
		"learned.rest.base":           -290,
		"learned.rest.slope":          115,
		"null.base":                   370,
		"null.margin":                 551,
		"null.slope":                  25,
		"order.bonus":                 480,
		"order.tactics":               1,
		"order.tactics.check":         9000,
		"order.tactics.escape":        7500,
		"order.tactics.hanging":       4500,
		"order.threats":               1,
		"ordering.par":                -63,
		"ordering.relief":             22,
		"prune.pv.caution":            2,
		"quiescence.delta.margin":     153,
		"quiescence.recaptures.after": 9,
		"razor.margin":                450,
		"reduction.base":              92,
		"reduction.check":             150,
		"reduction.cut":               79,
		"reduction.falling":           51,
		"reduction.history":           149,
		"reduction.killer":            78,
		"reduction.noisy":             129,
		"reduction.pv":                71,
		"reduction.scale":             58,
		"reverse.depth":               9,
		"reverse.improving":           35,
		"reverse.margin":              105,
		"singular.depth":              7,
		"singular.margin":             18,
	}
	game.PresetParams = map[string]map[string]int{
		"futility": {"futility.base": 19, "futility.margin": 85, "reverse.improving": 23, "reverse.margin": 130},
		"hand":     {"prune.pv": 1},
		"learned":  {"prune.pv": 1, "prune.pv.caution": 1},
	}
	game.Models = map[string][]byte{"learned": learnedModel, "paper": paperModel}
}
