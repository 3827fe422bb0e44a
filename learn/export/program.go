package export

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// program is a model in the terms that all the languages share. Every name in
// it is an identifier, and every remark is safe at the end of a line comment.
type program struct {
	Name, About string
	Scale       int
	Inputs      []*input
	// Depth is nil if no input holds the depth. There is then one threshold.
	Depth     *input
	Decisions []decision
}

type input struct {
	Name, Remark string
	Real         bool
	// Edges is empty for categories, which count from 0 to Last.
	Edges     []string
	Last      int
	Constants []constant
}

// constant names one of an input's categories.
type constant struct {
	Name, Remark string
	Value        int
}

type decision struct {
	Name string
	// Action completes "whether to", and Off marks a decision that the game does not use.
	Action string
	Off    bool
	// Inputs are those that the tables read.
	Inputs []*input
	Tables []table
	// Thresholds holds one for each bin of the depth.
	Thresholds []int
}

type table struct {
	Name string
	// Index is an expression of the variables named after the inputs, with "_bin".
	Index   string
	Weights []int
	feature int
}

// ThresholdList and WeightList are for the templates.
func (d decision) ThresholdList() string { return list(spell(d.Thresholds, strconv.Itoa)) }
func (t table) WeightList() string       { return list(spell(t.Weights, strconv.Itoa)) }

func spell[T any](values []T, word func(T) string) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return words
}

func newProgram(model *pruning.Model, o Options) (*program, error) {
	layouts, err := model.Layouts()
	if err != nil {
		return nil, err
	}
	p := &program{Name: o.Name, Scale: pruning.Scale, About: "another engine's samples"}
	if !model.Kind.External() {
		p.About = fmt.Sprintf("Sentei's own search of %+q, under the evaluator %+q", model.Game, model.Evaluator)
	}
	fields, constants, tables := newNamer(), newNamer(), newNamer()
	byName := make(map[string]*input)
	for _, in := range model.Inputs {
		byName[in.Name] = newInput(in, fields.name(in.Name, "input"), o.Game, constants)
		p.Inputs = append(p.Inputs, byName[in.Name])
	}
	if p.Depth = byName[pruning.DepthInput]; p.Depth != nil && len(p.Depth.Edges) > 0 {
		return nil, errors.New("the model's depth is not in plies")
	}
	for _, d := range model.Kind.Decisions() {
		next := decision{Name: identifier(d.String(), "decision"), Thresholds: thresholds(model.Thresholds[d], p.Depth)}
		next.Action, next.Off = d.Action(), o.Game != nil && pruning.SwitchedOff(o.Game, model.Kind, d)
		var read []*input
		for i, feature := range model.Features {
			if !layouts[i].Informs(d) {
				continue
			}
			inputs := make([]*input, len(feature.Inputs))
			for j, name := range feature.Inputs {
				inputs[j] = byName[name]
			}
			name := tables.name(next.Name+"_"+identifier(feature.Name, "table"), "")
			t := table{Name: name, Index: index(inputs), feature: i}
			for _, entry := range model.Weights[i] {
				t.Weights = append(t.Weights, int(entry[d]))
			}
			next.Tables, read = append(next.Tables, t), append(read, inputs...)
		}
		next.Inputs = slices.DeleteFunc(slices.Clone(p.Inputs), func(in *input) bool {
			return !slices.Contains(read, in)
		})
		p.Decisions = append(p.Decisions, next)
	}
	return p, nil
}

func thresholds(threshold pruning.Threshold, depth *input) (byDepth []int) {
	if depth == nil {
		return []int{threshold.At(1)}
	}
	for bin := range depth.Last + 1 {
		byDepth = append(byDepth, threshold.At(bin))
	}
	return byDepth
}

// index spells out where a table's entry lies. The last input varies fastest.
func index(inputs []*input) string {
	terms, stride := make([]string, len(inputs)), 1
	for i, in := range slices.Backward(inputs) {
		if terms[i] = strings.TrimSuffix(in.Name, "_") + "_bin"; stride > 1 {
			terms[i] += fmt.Sprint(" * ", stride)
		}
		stride *= in.Last + 1
	}
	return strings.Join(terms, " + ")
}

// Bin names the variable that holds the input's bin.
func (in *input) Bin() string { return index([]*input{in}) }

// Edge names the array of the input's edges.
func (in *input) Edge() string { return "edges_" + strings.TrimSuffix(in.Name, "_") }

func newInput(in pruning.Input, name string, game *games.Game, constants namer) *input {
	next := &input{Name: name, Real: len(in.RealEdges) > 0, Last: in.Bins() - 1}
	next.Edges = append(spell(in.Edges, strconv.Itoa), spell(in.RealEdges, realLiteral)...)
	if next.Remark = strconv.QuoteToASCII(in.Name); len(next.Edges) > 0 {
		return next
	}
	next.Remark += fmt.Sprint(", from 0 to ", next.Last)
	const mostNamed = 32
	if len(in.Names) == 0 && (in.Bins() > mostNamed || ordering.Label(game, in, 0) == "0") {
		return next
	}
	for bin := range in.Bins() {
		label := ordering.Label(game, in, bin)
		next.Constants = append(next.Constants, constant{
			Name:  constants.name("is_"+name+"_"+label, ""),
			Value: bin, Remark: strconv.QuoteToASCII(label),
		})
	}
	return next
}

// realLiteral reads back exactly, and as a floating-point number, in every language.
func realLiteral(x float64) string {
	literal := strconv.FormatFloat(x, 'g', -1, 64)
	if !strings.ContainsAny(literal, ".e") {
		literal += ".0"
	}
	return literal
}
