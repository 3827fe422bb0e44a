package samplecsv

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"

	"github.com/sentei/sentei/pruning"
)

// eachRow yields every row as a node of its own.
func (t *Table) eachRow(yield func(node, row int) bool) {
	for row := 0; row < t.rows && yield(row, row); row++ {
	}
}

// byNode gives the schema its kind, and returns the rows node by node, each with the first row
// of its node. A search prints the nodes below a move before the next move, so they need not be adjacent.
func (t *Table) byNode(schema *pruning.Schema) (iter.Seq2[int, int], error) {
	nodes, groups := t.column(t.options.Node), t.column(GroupColumn)
	if t.options.Rule != "" && t.options.Ordering {
		return nil, errors.New("an ordering skips no moves, so it cannot be set beside an engine's rules")
	}
	if code, found := nodes.codes[""]; found {
		return nil, nodes.faultf(nodes.values[code], "which names no node")
	}
	switch {
	case t.options.Ordering:
		schema.Kind = pruning.ExternalOrderingKind
		schema.Inputs = slices.Insert(schema.Inputs, 0, pruning.Input{Name: NodeColumn, Categories: 2})
	case t.options.First != "":
		schema.Kind = pruning.KitKind
	default:
		schema.Kind = pruning.ExternalListKind
	}

	// Engines may number their nodes afresh in each game, and in each file.
	type key struct {
		file        int
		group, node uint32
	}
	firstOf, firsts, rows := map[key]int{}, make([]int, t.rows), make([]int, t.rows)
	for row := range rows {
		k := key{file: sort.SearchInts(t.starts, row+1), node: nodes.cells[row]}
		if groups != nil {
			k.group = groups.cells[row]
		}
		if _, seen := firstOf[k]; !seen {
			firstOf[k] = row
		}
		firsts[row], rows[row] = firstOf[k], row
	}
	if len(firstOf) == t.rows {
		return nil, fmt.Errorf("no two rows have the same %q, so no node has a list of moves", nodes.name)
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(firsts[a], firsts[b]) })
	return func(yield func(node, row int) bool) {
		for i := 0; i < len(rows) && yield(firsts[rows[i]], rows[i]); i++ {
		}
	}, nil
}
