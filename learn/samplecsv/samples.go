package samplecsv

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/pruning"
)

// Options says how to read the columns. Its zero value works.
type Options struct {
	// Bins is the most that a numeric column gets. Zero means DefaultBins.
	Bins int
	// Categorical names the columns in which each value gets a bin of its own,
	// even if it is a number.
	Categorical []string
	// Ignore names the columns to leave out.
	Ignore []string
	// Rule names a column that says whether the engine's own rules would skip the move. It is no feature.
	Rule string
	// Ordering reads the rows as the moves of nodes, which the column "node" tells apart.
	Ordering bool
	// Node names a column that is equal for the moves of one node, which come in the order that they were
	// searched. Each row then also is a sample of the decision to skip it and all the later ones.
	Node string
	// First, beside Node, names a column that is 1 for the first of a node's quiet moves. That row
	// also is a sample of the decision to leave them ungenerated.
	First string
	// Inputs fixes the bins of the columns of those names, or only the stage if an input has no bins.
	// No other column is then a feature.
	Inputs []pruning.Input
	// OnGrid makes the edges of whole numbers fit a Grid.
	OnGrid bool
}

// OptionsFor returns the options under which a model can be measured on other rows than it was trained on.
// Node names the column of the nodes, if the model's kind needs one.
func OptionsFor(model *pruning.Model, node string) Options {
	o := Options{Inputs: model.Inputs, Ordering: model.Kind.Orders()}
	if o.Ordering || model.Kind == pruning.ExternalListKind || model.Kind == pruning.KitKind {
		o.Node = node
	}
	if model.Kind == pruning.KitKind {
		o.First = FirstColumn
	}
	return o
}

// isFeature reports whether a column that is not left out becomes an input.
func (o Options) isFeature(name string) bool {
	given := slices.ContainsFunc(o.Inputs, func(in pruning.Input) bool { return in.Name == name })
	taken := slices.Contains(special, name) || name == o.Rule || name == o.Node || name == o.First
	return (given || o.Inputs == nil) && !taken
}

func (o Options) checkNames(columns []string) error {
	if o.Ordering && !slices.Contains(columns, o.Node) {
		return fmt.Errorf("an ordering needs a column %q, which is equal for the moves of one node", o.Node)
	}
	for _, name := range slices.Concat(o.Categorical, o.Ignore, []string{o.Rule, o.Node, o.First}) {
		if name != "" && !slices.Contains(columns, name) {
			return fmt.Errorf("there is no column %q%s", name, suggest.Hint(name, columns))
		}
	}
	if slices.Contains(o.Ignore, LabelColumn) {
		return errors.New("the label cannot be left out")
	}
	if o.Rule != "" && slices.Contains(slices.Concat(o.Ignore, special), o.Rule) {
		return fmt.Errorf("the column %q is left out or has another use, so it cannot hold the rules' verdict", o.Rule)
	}
	if o.Node != "" && slices.Contains(slices.Concat(o.Ignore, special, []string{o.Rule}), o.Node) {
		return fmt.Errorf("the column %q is left out or has another use, so it cannot name the nodes", o.Node)
	}
	return nil
}

// special lists the columns that are never features.
var special = []string{LabelColumn, WeightColumn, CostColumn, GroupColumn}

// stretches is the number of groups that rows without any are cut into.
const stretches = 50

// Samples chooses the bins, and returns the rows as samples of an external
// kind, with one feature for each input.
func (t *Table) Samples() (samples *pruning.Samples, warnings []string, err error) {
	if t.rows == 0 {
		return nil, nil, fmt.Errorf("%s: there is a header, but no sample under it", strings.Join(t.files, ", "))
	}
	label := t.column(LabelColumn)
	positive, err := label.labels()
	if err != nil {
		return nil, nil, err
	}
	isPositive := func(row int) bool { return positive[label.cells[row]] }
	weightOf, err := t.amountByRow(WeightColumn, 1)
	if err != nil {
		return nil, nil, err
	}
	costOf, err := t.amountByRow(CostColumn, 0)
	if err != nil {
		return nil, nil, err
	}
	ruled, err := t.flagByRow(t.options.Rule)
	if err != nil {
		return nil, nil, err
	}
	isFirst, err := t.flagByRow(t.options.First)
	if err != nil {
		return nil, nil, err
	}
	samples = &pruning.Samples{Schema: pruning.Schema{Kind: pruning.ExternalKind}}
	var positiveRows []int
	for row := range t.rows {
		if isPositive(row) {
			positiveRows = append(positiveRows, row)
		}
	}
	inputs, err := t.chooseInputs(&samples.Schema, positiveRows)
	if err != nil {
		return nil, nil, err
	}
	groupOf, err := t.groupByRow()
	if err != nil {
		return nil, nil, err
	}
	rows := t.eachRow
	if t.options.Node != "" {
		if rows, err = t.byNode(&samples.Schema); err != nil {
			return nil, nil, err
		}
	}
	var ahead []float32
	if t.options.Node != "" && !t.options.Ordering {
		ahead = movesToPositive(rows, t.rows, isPositive, weightOf)
	}
	decisions := samples.Schema.Kind.Decisions()
	bins, weights := make([]uint8, len(samples.Schema.Inputs)), make([]float32, 0, t.rows)
	add := func(sample pruning.Sample, weight float32) {
		weights = append(weights, weight)
		samples.Add(sample)
	}
	own, lastNode := bins[len(bins)-len(inputs):], -1
	for node, row := range rows {
		weight := float32(weightOf(row))
		if weight == 0 {
			continue
		}
		// An ordering's first input marks where a node begins.
		if bins[0] = 0; node != lastNode {
			bins[0], lastNode = 1, node
		}
		for i, input := range inputs {
			own[i] = input.binOf[input.cells[row]]
		}
		for _, d := range decisions {
			sample := pruning.Sample{Game: groupOf(node), Decision: d, Weight: 1, Bins: bins}
			switch {
			case d == pruning.Prune:
				sample.Positive = isPositive(row)
				sample.Cost = pruning.CostOf(uint64(math.Round(costOf(row))))
				if ruled(row) {
					sample.Rules = pruning.AllRules
				}
			case d == pruning.Rest:
				// Of the moves that a row stands for, only some may lie within the horizon.
				near := pruning.RestHorizon - ahead[row]
				if sample.Positive = near > 0; sample.Positive && !isPositive(row) && near < weight {
					add(sample, near)
					sample.Positive = false
					add(sample, weight-near)
					continue
				}
			case isFirst(row):
				sample.Positive = ahead[row] < never
			default:
				continue
			}
			add(sample, weight)
		}
	}
	if len(weights) == 0 {
		return nil, nil, errors.New("every row has the weight 0")
	}
	return samples, t.warnings, samples.SetWeights(weights)
}

// never is the distance to a positive from a row that has none after it.
const never = math.MaxFloat32

// movesToPositive returns, for each row, how many moves later its node has the next positive. The
// rows between count by their weights, since they stand for moves that were not written.
func movesToPositive(
	rows iter.Seq2[int, int], count int, isPositive func(row int) bool, weightOf func(row int) float64,
) []float32 {
	ahead := slices.Repeat([]float32{never}, count)
	var waiting []int
	lastNode := -1
	for node, row := range rows {
		if node != lastNode {
			waiting, lastNode = waiting[:0], node
		}
		if !isPositive(row) {
			waiting = append(waiting, row)
			continue
		}
		ahead[row] = 0
		distance := float32(1)
		for _, earlier := range slices.Backward(waiting) {
			ahead[earlier], distance = distance, distance+float32(weightOf(earlier))
		}
		waiting = waiting[:0]
	}
	return ahead
}

// binned is a column's cells, and the bin of each of its values.
type binned struct {
	cells []uint32
	binOf []uint8
}

// chooseInputs adds an input and a feature to the schema for each feature column.
func (t *Table) chooseInputs(schema *pruning.Schema, positiveRows []int) (inputs []binned, err error) {
	for _, c := range t.columns {
		if !t.options.isFeature(c.name) {
			continue
		}
		input, binOf, err := t.bin(c, positiveRows)
		if err != nil {
			return nil, err
		}
		if input.Bins() < 2 {
			t.warnf("column %q has one value in every row, and is left out", c.name)
			continue
		}
		inputs = append(inputs, binned{c.cells, binOf})
		schema.Inputs = append(schema.Inputs, input)
		schema.Features = append(schema.Features, pruning.Feature{Name: c.name, Inputs: []string{c.name}})
	}
	if len(inputs) == 0 {
		return nil, errors.New("no feature column has two different values")
	}
	return inputs, nil
}

func (t *Table) amountByRow(name string, otherwise float64) (func(row int) float64, error) {
	c := t.column(name)
	if c == nil {
		return func(int) float64 { return otherwise }, nil
	}
	amounts, err := c.amounts(t.semicolons)
	return func(row int) float64 { return amounts[c.cells[row]] }, err
}

func (t *Table) flagByRow(name string) (func(row int) bool, error) {
	c := t.column(name)
	if c == nil {
		return func(int) bool { return false }, nil
	}
	set, err := c.labels()
	return func(row int) bool { return set[c.cells[row]] }, err
}

func (t *Table) groupByRow() (func(row int) uint32, error) {
	if c := t.column(GroupColumn); c != nil {
		if code, found := c.codes[""]; found {
			return nil, c.faultf(c.values[code], "which names no game; --ignore %s leaves the column out", GroupColumn)
		}
		return func(row int) uint32 { return c.cells[row] }, nil
	}
	t.warnf("there is no column %q, so %d stretches of consecutive rows stand for games",
		GroupColumn, min(stretches, t.rows))
	return func(row int) uint32 { return uint32(int64(row) * stretches / int64(t.rows)) }, nil
}
