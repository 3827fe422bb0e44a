package samplecsv

import (
	"errors"
	"fmt"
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
}

func (o Options) checkNames(columns []string) error {
	for _, name := range slices.Concat(o.Categorical, o.Ignore, []string{o.Rule}) {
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
	weightOf, err := t.amountByRow(WeightColumn, 1)
	if err != nil {
		return nil, nil, err
	}
	costOf, err := t.amountByRow(CostColumn, 0)
	if err != nil {
		return nil, nil, err
	}
	rulesOf, err := t.rulesByRow()
	if err != nil {
		return nil, nil, err
	}
	samples = &pruning.Samples{Schema: pruning.Schema{Kind: pruning.ExternalKind}}
	inputs, err := t.chooseInputs(&samples.Schema)
	if err != nil {
		return nil, nil, err
	}
	groupOf, err := t.groupByRow()
	if err != nil {
		return nil, nil, err
	}
	rows := t.eachRow
	if t.options.Ordering {
		if rows, err = t.byNode(&samples.Schema); err != nil {
			return nil, nil, err
		}
	}
	bins, weights := make([]uint8, len(samples.Schema.Inputs)), make([]float32, 0, t.rows)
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
		weights = append(weights, weight)
		samples.Add(pruning.Sample{
			Game: groupOf(node), Decision: pruning.Prune, Positive: positive[label.cells[row]],
			Weight: 1, Cost: pruning.CostOf(uint64(math.Round(costOf(row)))), Rules: rulesOf(row), Bins: bins,
		})
	}
	if len(weights) == 0 {
		return nil, nil, errors.New("every row has the weight 0")
	}
	return samples, t.warnings, samples.SetWeights(weights)
}

// binned is a column's cells, and the bin of each of its values.
type binned struct {
	cells []uint32
	binOf []uint8
}

// chooseInputs adds an input and a feature to the schema for each feature column.
func (t *Table) chooseInputs(schema *pruning.Schema) (inputs []binned, err error) {
	for _, c := range t.columns {
		if slices.Contains(special, c.name) || c.name == t.options.Rule || c.name == NodeColumn && t.options.Ordering {
			continue
		}
		input, binOf, err := t.bin(c)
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

func (t *Table) rulesByRow() (func(row int) pruning.Rules, error) {
	c := t.column(t.options.Rule)
	if c == nil {
		return func(int) pruning.Rules { return 0 }, nil
	}
	skips, err := c.labels()
	return func(row int) pruning.Rules {
		if skips[c.cells[row]] {
			return pruning.AllRules
		}
		return 0
	}, err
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
