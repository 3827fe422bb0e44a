package report

import (
	"fmt"

	"github.com/sentei/sentei/learn"
)

// mostTypical is how many bins describe a disagreement.
const mostTypical = 5

// AgainstOwnRules says in a sentence how a model compares with an outside engine's own rules.
func AgainstOwnRules(c *learn.OwnRules) string {
	return fmt.Sprintf("To save as much as the engine's own rules, the model wrongly prunes %s of the moves "+
		"that matter, where they prune %s.", percent(c.All.Model.WronglyPruned), percent(c.All.Rules.WronglyPruned))
}

func (t *Training) ownRulesSection() section {
	c := t.Report.OwnRules
	var bars []bar
	for _, row := range c.ByDepth {
		model, rules := row.Model.WronglyPruned, row.Rules.WronglyPruned
		name := fmt.Sprintf("depth %d (nodes saved: %s)", row.Depth, percent(row.Rules.NodesSaved))
		bars = append(bars, bar{name, model, rules, percent(model), percent(rules)})
	}
	return section{
		Title: "Where the model and the engine's rules disagree",
		Text: fmt.Sprintf("With the model set to save as much as the rules, only the rules skip %s of the moves, "+
			"and %s of those matter. Only the model skips %s, and %s of those matter.",
			percent(c.OnlyRules.Moves), percent(c.OnlyRules.Positive),
			percent(c.OnlyModel.Moves), percent(c.OnlyModel.Positive)),
		Figures: []figure{{
			"Mistakes at equal savings, by depth",
			"The share of the moves that matter which each side skips. Shorter is better.",
			barChart(axis{label: "wrongly pruned", format: percentTick}, "model", "rules", bars),
		}},
		Tables: []table{
			t.typicalTable("What is typical of the moves that only the rules skip", c.OnlyRules),
			t.typicalTable("What is typical of the moves that only the model skips", c.OnlyModel),
		},
	}
}

func (t *Training) typicalTable(caption string, d learn.Disagreement) table {
	typical := newTable(caption, "Column", "Value", "Of these moves", "Of all moves")
	for _, bin := range d.Typical[:min(mostTypical, len(d.Typical))] {
		input := t.Model.Inputs[t.Model.InputIndex(bin.Input)]
		typical.add(visible(bin.Input), binLabel(t.Game, input, bin.Bin), percent(bin.Here), percent(bin.All))
	}
	return typical
}
