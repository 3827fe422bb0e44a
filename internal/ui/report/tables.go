package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// openTables is how many heat maps are in view before any part is unfolded.
const openTables = 4

// tablesSection shows every table of every decision, the most telling first.
func (t *Training) tablesSection() []section {
	s := section{
		Title: "What the model learned", Ragged: true,
		Text: "The model adds one weight from each table to get the log-odds that skipping would be wrong. " +
			"Colours show how far a weight lies from its table's mean over the training samples, " +
			"and a cell that no sample reached is blank. " +
			"Tables with the widest spread, the standard deviation of that weight, come first.",
		Key: heatScale{}.svg(fmt.Sprintf("Blue is up to %g logits safer to skip, and red as much riskier.", heatLimit)),
	}
	decisions := []pruning.Decision{pruning.Prune, pruning.PruneNoisy, pruning.Rest, pruning.Generate}
	for _, d := range decisions {
		figures, title := t.tableFigures(d), fmt.Sprintf("%s: %s", d, t.meaning(d))
		if len(s.Figures) == 0 {
			shown := min(openTables, len(figures))
			s.Figures, figures, s.Lead = figures[:shown], figures[shown:], title
			title = fmt.Sprintf("%s: the other tables", d)
		}
		if len(figures) > 0 {
			s.Folds = append(s.Folds, fold{fmt.Sprintf("%s (%d)", title, len(figures)), figures})
		}
	}
	if len(s.Figures) == 0 {
		return nil
	}
	return []section{s}
}

func (t *Training) meaning(d pruning.Decision) string {
	if t.Model.Kind == pruning.PaperKind || t.external() {
		return "skip this move"
	}
	return [pruning.Decisions]string{
		pruning.Generate: "leave the quiet moves ungenerated", pruning.Rest: "skip the remaining quiet moves",
		pruning.Prune: "skip this quiet move", pruning.PruneNoisy: "skip this capture or promotion",
	}[d]
}

func (t *Training) tableFigures(d pruning.Decision) []figure {
	type ranked struct {
		figure
		spread float64
	}
	var all []ranked
	for i, usage := range t.Report.Curves.Usage[d] {
		values, spread := centred(t.Model.Weights[i], d, usage)
		if values == nil {
			continue
		}
		feature := t.Model.Features[i]
		inputs := make([]pruning.Input, len(feature.Inputs))
		for j, name := range feature.Inputs {
			at := slices.IndexFunc(t.Model.Inputs, func(in pruning.Input) bool { return in.Name == name })
			inputs[j] = t.Model.Inputs[at]
		}
		caption := fmt.Sprintf("Spread %.2f logits.", spread)
		if !t.external() {
			caption += glossary(inputs)
		}
		all = append(all, ranked{figure{visible(feature.Name), caption, tableDrawing(t.Game, inputs, values)}, spread})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.spread, a.spread) })
	figures := make([]figure, len(all))
	for i, r := range all {
		figures[i] = r.figure
	}
	return figures
}

// centred returns a table's weights in logits from their mean, with NaN for the
// unused, and their standard deviation. It returns nil if none is used.
func centred(
	weights [][pruning.Decisions]int16, d pruning.Decision, usage []float32,
) (values []float64, spread float64) {
	var total, sum float64
	for entry, used := range usage {
		total, sum = total+float64(used), sum+float64(used)*float64(weights[entry][d])
	}
	if total == 0 {
		return nil, 0
	}
	values = make([]float64, len(usage))
	for entry, used := range usage {
		if values[entry] = math.NaN(); used > 0 {
			values[entry] = (float64(weights[entry][d]) - sum/total) / pruning.Scale
			spread += float64(used) / total * values[entry] * values[entry]
		}
	}
	return values, math.Sqrt(spread)
}

const squareInput = "square"

// tableDrawing has a column for each bin of the last input, and a row for each
// combination of the others. Rows and columns that are all blank are left out.
func tableDrawing(game *games.Game, inputs []pruning.Input, values []float64) drawing {
	outer, last := inputs[:len(inputs)-1], inputs[len(inputs)-1]
	used := func(value float64) bool { return !math.IsNaN(value) }
	h := &heatMap{xLabel: inputNames([]pruning.Input{last}, ""), yLabel: inputNames(outer, " · ")}
	for row := range len(values) / last.Bins() {
		if own := values[row*last.Bins():][:last.Bins()]; slices.ContainsFunc(own, used) {
			h.rows, h.values = append(h.rows, rowLabel(game, outer, row)), append(h.values, own)
		}
	}
	if last.Name == squareInput && last.Bins() == game.Squares() {
		b := &boards{names: h.rows}
		for _, row := range h.values {
			b.values = append(b.values, slices.Collect(slices.Chunk(row, game.Files)))
		}
		return b
	}
	whole := h.values
	h.values = make([][]float64, len(whole))
	for bin := range last.Bins() {
		if !slices.ContainsFunc(whole, func(row []float64) bool { return used(row[bin]) }) {
			continue
		}
		h.columns = append(h.columns, binLabel(game, last, bin))
		for i, row := range whole {
			h.values[i] = append(h.values[i], row[bin])
		}
	}
	return h
}

func rowLabel(game *games.Game, inputs []pruning.Input, row int) string {
	labels := make([]string, len(inputs))
	for i, input := range slices.Backward(inputs) {
		labels[i], row = binLabel(game, input, row%input.Bins()), row/input.Bins()
	}
	return clip(strings.Join(labels, " · "), 30)
}

func binLabel(game *games.Game, input pruning.Input, bin int) string {
	label := ordering.Label(game, input, bin)
	if len(input.Edges)+len(input.RealEdges) > 0 {
		label = strings.ReplaceAll(label, "-", "−")
	}
	return clip(label, 24)
}

func inputNames(inputs []pruning.Input, separator string) string {
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = visible(input.Name)
	}
	return strings.Join(names, separator)
}
