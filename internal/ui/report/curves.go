package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// wronglyPrunedAt interpolates a trade-off curve where it first saves so much.
func wronglyPrunedAt(curve []learn.Tradeoff, saved float64) float64 {
	i, _ := slices.BinarySearchFunc(curve, saved, func(t learn.Tradeoff, saved float64) int {
		return cmp.Compare(t.NodesSaved, saved)
	})
	if i == 0 || i == len(curve) {
		return curve[min(i, len(curve)-1)].WronglyPruned
	}
	from, to := curve[i-1], curve[i]
	return from.WronglyPruned +
		(to.WronglyPruned-from.WronglyPruned)*(saved-from.NodesSaved)/(to.NodesSaved-from.NodesSaved)
}

// usedRules returns the sets of rules that skip any move, the whole set first.
func usedRules(c *learn.Curves) []pruning.Rules {
	rules := []pruning.Rules{
		pruning.AllRules, pruning.FutilityRule, pruning.LateRule, pruning.HistoryRule, pruning.ExchangeRule,
	}
	return slices.DeleteFunc(rules, func(r pruning.Rules) bool { return c.Rules[r].NodesSaved == 0 })
}

// ruleName keeps a rule apart from the preset or input of the same name.
func ruleName(rules pruning.Rules) string {
	switch rules {
	case pruning.AllRules:
		return "all rules"
	case pruning.LateRule:
		return "late-move rule"
	}
	return rules.String() + " rule"
}

func tradeoffFigure(curves *learn.Curves, external bool) figure {
	at := func(t learn.Tradeoff) xy { return point(t.NodesSaved, t.WronglyPruned) }
	c := &chart{
		x: axis{label: "nodes saved", max: 1, format: percentTick},
		y: axis{label: "wrongly pruned", max: max(0.01, 1.35*curves.AtThresholds.WronglyPruned), format: percentTick},
	}
	var curve []xy
	for _, t := range curves.Tradeoffs {
		curve = append(curve, at(t))
	}
	c.add(solidLine, inkOwn, curve...)
	c.add(dots, inkOwn, at(curves.AtThresholds))
	c.label(at(curves.AtThresholds), "model", inkOwn, side{1, -1}, side{1, 0}, side{1, 1}, side{0, -1}, side{-1, 1},
		side{-1, 0})
	used, name, others := usedRules(curves), ruleName, "The other dots are the hand rules, alone and together. "
	if external {
		used, others = used[:min(1, len(used))], "The other dot is the engine's own rules. "
		name = func(pruning.Rules) string { return "rules" }
	}
	for _, rules := range used {
		rule := at(curves.Rules[rules])
		c.add(dots, inkRival, rule)
		c.label(rule, name(rules), inkRival, side{0, 1}, side{-1, 0}, side{1, 0}, side{-1, 1}, side{1, 1}, side{1, -1},
			side{0, -1})
		c.y.max = max(c.y.max, 1.35*rule.Y)
	}
	c.y.max = min(c.y.max, 1)
	caption := "The line is the model as its thresholds rise, and its dot is where they stand. "
	if len(used) > 0 {
		caption += others
	}
	return figure{
		"Wrongly pruned against nodes saved",
		caption + "Lower and further right is better. Nodes saved is the skipped moves' share of the nodes that " +
			"searching every move took.", c,
	}
}

func rulesFigure(curves *learn.Curves) figure {
	var bars []bar
	for _, rules := range usedRules(curves) {
		rule := curves.Rules[rules]
		model := wronglyPrunedAt(curves.Tradeoffs, rule.NodesSaved)
		bars = append(bars, bar{
			name: fmt.Sprintf("%s (nodes saved: %s)", ruleName(rules), percent(rule.NodesSaved)),
			own:  model, rival: rule.WronglyPruned, ownText: percent(model), rivalText: percent(rule.WronglyPruned),
		})
	}
	return figure{
		"Mistakes at equal savings",
		"The hand rules together and each alone, at the game's default margins, " +
			"and the model with its thresholds set to save as many nodes.",
		barChart(axis{label: "wrongly pruned", format: percentTick}, "model", "rule", bars),
	}
}

func learningFigure(points []learn.LearningPoint) figure {
	var samples, aucs []float64
	var curve []xy
	for _, p := range points {
		samples, aucs = append(samples, float64(p.Samples)), append(aucs, p.AUC)
		curve = append(curve, point(float64(p.Samples), p.AUC))
	}
	c := &chart{
		x: axis{label: "training samples", log: true}.spanning(samples...), y: axis{label: "AUC"}.spanning(aucs...),
	}
	c.add(solidLine, inkOwn, curve...)
	c.add(dots, inkOwn, curve...)
	before, last := points[len(points)-2], points[len(points)-1]
	return figure{"Learning curve", fmt.Sprintf(
		"The decision prune, fitted to ever more of the training games. From %s to %s the AUC went from %.3f to %.3f.",
		grouped(before.Games), counted(last.Games, "game"), before.AUC, last.AUC), c}
}

func calibrationFigure(points []learn.CalibrationPoint) figure {
	least, most := math.Inf(1), 0.0
	for _, p := range points {
		least, most = min(least, p.Predicted, cmp.Or(p.Observed, 1)), max(most, p.Predicted, p.Observed)
	}
	scale := axis{log: true, format: percentTick}.spanning(least, most)
	c := &chart{x: scale, y: scale}
	c.x.label, c.y.label = "predicted chance that the move matters", "share that did"
	c.add(dashedLine, inkMuted, point(scale.min, scale.min), point(scale.max, scale.max))
	caption := "Moves grouped by the model's probability, without any class weight. On the dashed line it is true."
	var observed []xy
	for _, p := range points {
		// A logarithmic axis has no zero.
		observed = append(observed, point(p.Predicted, max(p.Observed, scale.min)))
	}
	if slices.ContainsFunc(points, func(p learn.CalibrationPoint) bool { return p.Observed == 0 }) {
		caption += " A dot on the lower edge is a group in which no move mattered."
	}
	c.add(dots, inkOwn, observed...)
	return figure{"Calibration", caption, c}
}
