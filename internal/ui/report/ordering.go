package report

import (
	"fmt"
	"path/filepath"

	"github.com/sentei/sentei/pruning"
)

// orderingPage is the report of a model that ranks quiet moves.
func (t *Training) orderingPage() *Page {
	o := t.Report.Ordering
	tables := section{
		Title: "What the model learned", Ragged: true, Figures: t.tableFigures(pruning.Prune),
		Text: "A move's logit is the sum of one weight from each table, and the highest is tried first. " +
			"Tables with the widest spread come first.",
		Key: heatScale{}.svg(fmt.Sprintf(
			"Red is up to %g logits likelier to raise alpha, and blue as much less likely.", heatLimit)),
	}
	if len(tables.Figures) > openTables {
		tables.Folds = []fold{{"the other tables", tables.Figures[openTables:]}}
		tables.Figures = tables.Figures[:openTables]
	}
	return &Page{
		kind: "Training", subject: filepath.Base(t.Path), tone: inkMuted, warnings: t.warnings(), facts: t.facts(),
		verdict: fmt.Sprintf("On %s the ordering finds a quiet move that raises alpha in %.1f tries, among %.0f moves.",
			t.measuredOn(), o.Tries, o.Moves),
		advice: "Only games show whether that makes a stronger player: " +
			"play hand with this model against hand without.",
		tiles: []tile{
			{"Right at once", percent(o.First), "of " + counted(o.Nodes, "node")},
			{"Samples", grouped(t.Report.Samples), "from " + counted(t.Report.Games, "game")},
		},
		sections: []section{tables},
	}
}
