package report

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
)

// Training is a model and how it measures.
type Training struct {
	Game  *games.Game
	Model *pruning.Model
	// Path is the model's file.
	Path string
	// Report must have its Curves.
	Report learn.Report
}

// ForTraining returns the report of a model.
func ForTraining(t Training) *Page {
	if t.Report.Ordering != nil {
		return t.orderingPage()
	}
	p := &Page{
		kind: "Training", subject: filepath.Base(t.Path), tone: inkMuted, warnings: t.warnings(),
		sections: t.sections(), facts: t.facts(),
		advice: "Only games show whether that makes a stronger player: play the model against hand.",
	}
	if t.external() {
		p.advice = "Only games show whether that makes a stronger player: export the model, " +
			"and play your engine with it against itself without."
	}
	c, m := t.Report.Curves, t.Report.Metrics
	p.verdict = fmt.Sprintf("On %s the model wrongly prunes %s of the moves that matter, and skips %s of the others.",
		t.measuredOn(), percent(m.WronglyPruned), percent(1-m.WronglyKept))
	if m.PositiveShare == 0 || m.PositiveShare == 1 {
		p.verdict, p.advice = tooFewSamples, "Collect more."
		return p
	}
	if t.Report.OwnRules != nil {
		p.verdict = AgainstOwnRules(t.Report.OwnRules)
		p.summary = fmt.Sprintf("That is measured on %s.", t.measuredOn())
		p.sections = slices.Insert(p.sections, 0, t.ownRulesSection())
	} else if t.external() {
		p.summary = "To see where it disagrees with the engine's own rules, print their verdict too, " +
			"and name it in --rule."
	} else if t.switchedOff() != "" {
		return t.withDecisionsInPlay(p)
	} else if hand := c.Rules[pruning.AllRules]; hand.NodesSaved > 0 {
		p.verdict = fmt.Sprintf("To save as many nodes as the hand rules, "+
			"the model wrongly prunes %s of the moves that matter, where they prune %s.",
			percent(wronglyPrunedAt(c.Tradeoffs, hand.NodesSaved)), percent(hand.WronglyPruned))
		p.summary = fmt.Sprintf("That is measured on %s.", t.measuredOn())
	}
	p.tiles = []tile{t.aucTile(), {"Wrongly pruned", percent(m.WronglyPruned), "at the model's thresholds"}}
	if len(c.Tradeoffs) > 0 {
		p.tiles = append(p.tiles, tile{"Nodes saved", percent(c.AtThresholds.NodesSaved), "at the model's thresholds"})
	}
	p.tiles = append(p.tiles, t.samplesTile())
	return p
}

// withDecisionsInPlay heads a page with what the search does by default. The figures
// of single moves would count a decision that it leaves unused.
func (t *Training) withDecisionsInPlay(p *Page) *Page {
	var findings []string
	for _, d := range t.Model.Kind.Decisions() {
		for _, r := range t.Report.Decisions {
			if r.Decision != d.String() || !r.Fitted || r.Measured == 0 ||
				pruning.SwitchedOff(t.Game, t.Model.Kind, d) {
				continue
			}
			findings = append(findings, fmt.Sprintf("%s by the decision %s", percent(r.Metrics.WronglyPruned), d))
			p.tiles = append(p.tiles, tile{"AUC of " + r.Decision, fmt.Sprintf("%.3f", r.Metrics.AUC),
				"skips " + percent(1-r.Metrics.WronglyKept) + " of what it safely could"})
		}
	}
	p.verdict = fmt.Sprintf("On %s, of the moves that matter, the model wrongly prunes %s.",
		t.measuredOn(), strings.Join(findings, ", "))
	if len(findings) == 0 {
		p.verdict, p.advice = tooFewSamples, "Collect more."
	}
	p.tiles = append(p.tiles, t.samplesTile())
	return p
}

const tooFewSamples = "There are too few samples to tell how good the model is."

func (t *Training) samplesTile() tile {
	return tile{"Samples", grouped(t.Report.Samples), "from " + counted(t.Report.Games, "game")}
}

// switchedOff owns up to figures that count a decision which the search leaves unused.
func (t *Training) switchedOff() (text string) {
	for _, d := range t.Model.Kind.Decisions() {
		if t.Game != nil && pruning.SwitchedOff(t.Game, t.Model.Kind, d) {
			text += fmt.Sprintf(" They include the decision %s, "+
				"which this game switches off unless a player has learned.%[1]s=on.", d)
		}
	}
	return text
}

func (t *Training) external() bool { return t.Model.Kind.External() }

func (t *Training) measuredOn() string {
	if t.Report.HeldOutGames == 0 {
		return "its own training samples"
	}
	return counted(t.Report.HeldOutGames, "held-out game")
}

func (t *Training) aucTile() tile {
	return tile{"AUC", fmt.Sprintf("%.3f", t.Report.Metrics.AUC), "on " + t.measuredOn()}
}

// fewGames is the number of held-out games below which a report says so.
const fewGames = 5

func (t *Training) warnings() (warnings []string) {
	for _, warning := range t.Report.Warnings {
		warnings = append(warnings, "Warning: "+visible(warning)+".")
	}
	if held := t.Report.HeldOutGames; held > 0 && held < fewGames {
		warnings = append(warnings, fmt.Sprintf("The model's own figures rest on %s, so they are rough.",
			t.measuredOn()))
	}
	return warnings
}

func (t *Training) sections() []section {
	c := t.Report.Curves
	s := section{
		Title: "The model on " + t.measuredOn(),
		Text: "A move matters if it raises alpha, and it is wrongly pruned if it matters and is skipped. " +
			"The plots are of the decisions about a single move." + t.switchedOff(),
	}
	if len(c.Tradeoffs) > 0 {
		s.Figures = append(s.Figures, tradeoffFigure(c, t.external()))
	}
	if len(c.Tradeoffs) > 0 && !t.external() && c.Rules[pruning.AllRules].NodesSaved > 0 {
		s.Figures = append(s.Figures, rulesFigure(c))
	}
	if len(c.Learning) > 1 {
		s.Figures = append(s.Figures, learningFigure(c.Learning))
	}
	if len(c.Calibration) > 1 {
		s.Figures = append(s.Figures, calibrationFigure(c.Calibration))
	}
	s.Tables = []table{t.metricsTable()}
	return append([]section{s}, t.tablesSection()...)
}

func (t *Training) metricsTable() table {
	metrics := newTable("Each decision at its threshold", "Decision", "Samples", "Positive", "Accuracy",
		"Wrongly pruned", "Wrongly kept", "AUC", "Log-loss")
	for _, d := range t.Report.Decisions {
		if m := d.Metrics; d.Fitted && d.Measured > 0 {
			metrics.add(append([]string{d.Decision, grouped(d.Samples)}, MetricsCells(m)...)...)
		} else {
			metrics.add(d.Decision, grouped(d.Samples), "–", "–", "–", "–", "–", "–")
		}
	}
	return metrics
}

// MetricsCells writes a model's metrics for a row of a table, on a page or in a terminal.
func MetricsCells(m learn.Metrics) []string {
	percent := func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
	return []string{
		percent(m.PositiveShare), percent(m.Accuracy), percent(m.WronglyPruned), percent(m.WronglyKept),
		fmt.Sprintf("%.4f", m.AUC), fmt.Sprintf("%.4f", m.LogLoss),
	}
}

// facts says how the model was made.
func (t *Training) facts() []Fact {
	facts := []Fact{{"model", visible(t.Path)}, {"kind", string(t.Model.Kind)}}
	if !t.external() {
		facts = append(facts, Fact{"evaluator", visible(t.Model.Evaluator)})
	}
	for _, key := range slices.Sorted(maps.Keys(t.Model.Origin)) {
		facts = append(facts, Fact{visible(key), visible(t.Model.Origin[key])})
	}
	return facts
}
