package sentei

import (
	"context"
	"maps"

	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// exaggerated is a value at which one of a model's numbers outweighs every logit.
const exaggerated = 30_000

// checkEffects exaggerates each thing that the kit tells the engine, alone, and sees that the search changes.
func (c *checker) checkEffects(ctx context.Context, model *pruning.Model, path string) (err error) {
	for _, d := range model.Kind.Decisions() {
		model.Thresholds[d].Base = -exaggerated / 2
	}
	nodes := func(depth int, option string, value int) (total uint64) {
		changed := *model
		if changed.KitNumbers = maps.Clone(model.KitNumbers); err == nil {
			err = kit.Adjust(&changed, option, value)
		}
		if err == nil {
			err = writeForKit(&changed, path)
		}
		var results []search.Result
		if err == nil {
			results, err = c.search(ctx, search.Limits{Depth: depth, Nodes: checkNodes}, path)
		}
		for _, result := range results {
			total += result.Nodes
		}
		return total
	}
	untouched := nodes(checkDepth, "SenteiRest", 0)
	switch again := nodes(checkDepth, "SenteiRest", 0); {
	case err != nil:
		return err
	case untouched == 0:
		c.Problemf(`the decisions cannot be checked, since the engine tells no nodes: print them in its "info" lines`)
		return nil
	case again != untouched:
		c.Problemf("the decisions cannot be checked, since the same searches took %d nodes and then %d: "+
			"use one thread, and no clock or chance under a limit of nodes", untouched, again)
		return nil
	}
	ignored := func(option string, value int) bool {
		return nodes(checkDepth, option, value) == untouched && err == nil
	}
	for d, use := range [...]struct{ option, call string }{
		pruning.Generate: {"SenteiGenerate", "leave them ungenerated if sentei_skips_quiets returns true"},
		pruning.Rest:     {"SenteiRest", "end them if sentei_judge returns SENTEI_SKIP_REST"},
		pruning.Prune:    {"SenteiPrune", "skip one if sentei_judge returns SENTEI_SKIP"},
	} {
		if ignored(use.option, exaggerated) {
			c.Problemf("the decision %q has no effect on the quiet moves: %s", pruning.Decision(d), use.call)
		}
	}
	// An engine may have no such rules. Some extend a move whose reduction is below zero, so that is only two plies.
	if ignored("SenteiReduction", exaggerated) && ignored("SenteiReduction", -200) {
		c.Notef("sentei_reduction has no effect; add it to the late-move reduction, which gains much")
	}
	if ignored("SenteiMargin", exaggerated) {
		c.Notef("sentei_margin has no effect; add it to the next node's reverse-futility margin, if there is one")
	}
	// A search of one ply is little more than its root.
	if whole := nodes(1, "SenteiRest", 0); 2*nodes(1, "SenteiRest", exaggerated) < whole && err == nil {
		c.Problemf("the root's moves are pruned: tell sentei_enter of the principal variation, in pv")
	}
	return err
}
