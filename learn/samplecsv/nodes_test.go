package samplecsv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/pruning"
)

func TestTheLabelForSkippingTheRestFollowsFromTheNodes(t *testing.T) {
	// Node 7's moves are split by a node below it, and come again in another game.
	const file = `label,group,At,gap,one
0,a,7,1,1
0,a,8,2,1
1,a,7,3,0
0,a,7,4,0
0,b,7,5,1
`
	for want, o := range map[string]Options{
		"rest1 prune0 rest1 prune1 rest0 prune0 rest0 prune0 rest0 prune0": {Node: "at"},
		"generate1 rest1 prune0 rest1 prune1 rest0 prune0 generate0 rest0 prune0 generate0 rest0 prune0": {
			Node: "at", First: "one",
		},
		"prune0 prune0 prune1 prune0 prune0": {},
	} {
		samples := mustRead(t, o, file)
		var got []string
		for i := range samples.Len() {
			s := samples.At(i)
			got = append(got, fmt.Sprint(s.Decision, map[bool]string{false: "0", true: "1"}[s.Positive]))
		}
		if strings.Join(got, " ") != want || (samples.Schema.InputIndex("at") < 0) != (o.Node != "") {
			t.Errorf("%+v: the samples are %s of %+v, want %s", o, got, samples.Schema.Inputs, want)
		}
	}
	for node, want := range map[string]string{"att": `no column "att"`, "group": "another use", "gap": "no two rows"} {
		if _, _, err := read(Options{Node: node}, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the node column %s gives %v, want %q", node, err, want)
		}
	}
}

func TestTheRestIsWrongToSkipOnlyJustBeforeAPositive(t *testing.T) {
	// However the rows are thinned, three moves before the positive share its label.
	for weights, want := range map[string]string{
		"11111": "-1-1+1+1+1+5", "11141": "-1-1-1+2-2+1+5", "11119": "-1-1-1-1+3-6+5", "11113": "-1-1-1-1+3+5",
	} {
		file, got := "label,weight,node,index\n", ""
		for i, weight := range weights {
			file += fmt.Sprintf("0,%c,1,%d\n", weight, i)
		}
		samples := mustRead(t, Options{Node: "node"}, file+"1,5,1,6\n")
		for i := range samples.Len() {
			if s := samples.At(i); s.Decision == pruning.Rest {
				got += fmt.Sprint(map[bool]string{false: "-", true: "+"}[s.Positive], samples.Weight(i))
			}
		}
		if got != want {
			t.Errorf("with the weights %s, the signed weights are %s, want %s", weights, got, want)
		}
	}
}

func TestBinsTellApartTheFirstMovesOfLongLists(t *testing.T) {
	var file strings.Builder
	file.WriteString("label,node,index\n")
	for row := range 30 * 100 {
		node, index := row/100, row%100
		fmt.Fprintf(&file, "%t,%d,%d\n", index == node%3, node, index)
	}
	for node, want := range map[string][]int{"node": {1, 2, 3}, "": {6, 12, 18}} {
		schema := mustRead(t, Options{Node: node}, file.String()).Schema
		if got := schema.Inputs[schema.InputIndex("index")].Edges[:3]; !slices.Equal(got, want) {
			t.Errorf("with the node column %q, the edges begin %d, want %d", node, got, want)
		}
	}
}

func TestEdgesOnAGridAreFoundByOneLookUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var edges []int
		start, span := random.IntN(1<<random.IntN(30))-1000, 1+random.IntN(1<<random.IntN(30))
		for range 1 + random.IntN(15) {
			edges = append(edges, start+random.IntN(span))
		}
		slices.Sort(edges)
		in := pruning.Input{Edges: onGrid(slices.Clone(edges))}
		shift, first, _ := Grid(in.Edges)
		for _, edge := range slices.Concat(edges, in.Edges) {
			for _, value := range []int{edge - 1, edge, -1 << 31, 1<<31 - 1} {
				slot := min(max(value>>shift-first, 0), GridSlots-1)
				if in.Bin(float64((first+slot)<<shift)) != in.Bin(float64(value)) {
					t.Fatalf("%d is in another bin of %d than its slot", value, in.Edges)
				}
			}
		}
	}
}
