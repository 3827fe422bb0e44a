package pruning

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Stage is the moment in a node from which an input is known.
type Stage uint8

// The stages, from the cheapest.
const (
	// PerNode inputs are read once for a node.
	PerNode Stage = iota
	// PerStep inputs say how far the node's move loop has come.
	PerStep
	// PerMove inputs are known from move ordering.
	PerMove
	// PerCandidate inputs ask the position, so they are read only for a move
	// that no earlier decision has skipped.
	PerCandidate
)

// DepthInput names the input whose bin is the remaining depth, which thresholds follow.
const DepthInput = "depth"

// Input is a fact about a node or a move, sorted into bins.
type Input struct {
	Name  string `json:"name"`
	Stage Stage  `json:"stage"`
	// Edges, for a number, ascend. A value's bin is the count of edges that it
	// reaches or exceeds.
	Edges []int `json:"edges,omitempty"`
	// Categories, for anything else, is the number of bins.
	Categories int `json:"categories,omitempty"`

	// Only another engine's inputs have these. RealEdges take the place of Edges for
	// a number with fractions, and Names are the words for the categories.
	RealEdges []float64 `json:"real_edges,omitempty"`
	Names     []string  `json:"names,omitempty"`
}

// Bins returns the number of bins.
func (in Input) Bins() int {
	if edges := len(in.Edges) + len(in.RealEdges); edges > 0 {
		return edges + 1
	}
	return in.Categories
}

// Feature is a table with one weight for each combination of its inputs' bins.
// The last input varies fastest.
type Feature struct {
	Name   string   `json:"name"`
	Inputs []string `json:"inputs"`
}

// Cross returns the feature that crosses some inputs.
func Cross(name string, inputs ...string) Feature { return Feature{Name: name, Inputs: inputs} }

// Schema says what samples hold, and what a model trained on them expects.
type Schema struct {
	// Game is the game's name.
	Game string `json:"game"`
	// Kind selects the guards and the decisions.
	Kind Kind `json:"preset"`
	// Evaluator names the evaluator, and Fingerprint identifies its scores and
	// the scale of the history tables.
	Evaluator   string `json:"evaluator"`
	Fingerprint string `json:"fingerprint"`

	Inputs   []Input   `json:"inputs"`
	Features []Feature `json:"features"`

	// Ordering holds the file of the move ordering under which the samples were
	// recorded, if any. A model trained on them orders its moves by it.
	Ordering []byte `json:"ordering,omitempty"`

	// Origin says how the samples or the model were made, for people to read.
	Origin map[string]string `json:"origin,omitempty"`
}

// Layout locates a feature's weights for a sample.
type Layout struct {
	// Size is the number of entries in the feature's table.
	Size int
	// Stage is that of the feature's latest input.
	Stage Stage
	// Inputs holds the places of the feature's inputs in the schema, and Strides
	// what each of their bins adds to the index.
	Inputs, Strides []int
}

// Index returns the entry of the table that a sample's bins select.
func (l Layout) Index(bins []uint8) int {
	index := 0
	for i, input := range l.Inputs {
		index += int(bins[input]) * l.Strides[i]
	}
	return index
}

// Informs reports whether the feature is known when the decision is made.
func (l Layout) Informs(d Decision) bool { return l.Stage <= d.LastStage() }

// MaxCross is the most inputs that a feature crosses.
const MaxCross = 3

// Bounds on a schema, which keep a damaged file from exhausting memory.
const (
	maxInputs      = 250
	maxBins        = 256
	maxEdge        = 1 << 17
	maxTableTotals = 1 << 22
)

// Layouts checks the schema, and returns the layout of each feature.
func (s *Schema) Layouts() ([]Layout, error) {
	if s.Kind.Decisions() == nil {
		return nil, fmt.Errorf("unknown kind of model %q", s.Kind)
	}
	if len(s.Inputs) > maxInputs || len(s.Features) == 0 {
		return nil, fmt.Errorf("%d inputs and %d features make no model", len(s.Inputs), len(s.Features))
	}
	for i, input := range s.Inputs {
		if err := input.check(s.Kind); err != nil {
			return nil, fmt.Errorf("input %q: %w", input.Name, err)
		}
		if s.InputIndex(input.Name) != i {
			return nil, fmt.Errorf("input %q is declared twice", input.Name)
		}
	}
	layouts := make([]Layout, len(s.Features))
	total := 0
	for i, feature := range s.Features {
		var err error
		if layouts[i], err = s.layout(feature); err != nil {
			return nil, fmt.Errorf("feature %q: %w", feature.Name, err)
		}
		if total += layouts[i].Size; total > maxTableTotals {
			return nil, fmt.Errorf("the features have more than %d weights", maxTableTotals)
		}
	}
	return layouts, nil
}

func (s *Schema) layout(feature Feature) (Layout, error) {
	count := len(feature.Inputs)
	if count < 1 || count > MaxCross {
		return Layout{}, fmt.Errorf("it crosses %d inputs, where 1 to %d are possible", count, MaxCross)
	}
	layout := Layout{Size: 1, Inputs: make([]int, count), Strides: make([]int, count)}
	for i, name := range slices.Backward(feature.Inputs) {
		index := s.InputIndex(name)
		if index < 0 {
			return Layout{}, fmt.Errorf("unknown input %q", name)
		}
		layout.Inputs[i], layout.Strides[i] = index, layout.Size
		layout.Size *= s.Inputs[index].Bins()
		layout.Stage = max(layout.Stage, s.Inputs[index].Stage)
	}
	return layout, nil
}

// InputIndex returns the index of the input of that name, or −1.
func (s *Schema) InputIndex(name string) int {
	return slices.IndexFunc(s.Inputs, func(in Input) bool { return in.Name == name })
}

func (in Input) check(kind Kind) error {
	if in.Bins() < 1 || in.Bins() > maxBins {
		return fmt.Errorf("it has %d bins, where 1 to %d are possible", in.Bins(), maxBins)
	}
	if in.Stage > PerCandidate {
		return fmt.Errorf("unknown stage %d", in.Stage)
	}
	limit := maxEdge
	if kind.External() {
		limit = math.MaxInt32
	}
	for i, edge := range in.Edges {
		if edge < -limit || edge > limit || i > 0 && edge <= in.Edges[i-1] {
			return errors.New("its edges do not ascend, or are out of range")
		}
	}
	return in.checkExternal(kind)
}

func (in Input) equal(other Input) bool {
	return in.Name == other.Name && in.Stage == other.Stage &&
		in.Categories == other.Categories && slices.Equal(in.Edges, other.Edges) &&
		slices.Equal(in.RealEdges, other.RealEdges) && slices.Equal(in.Names, other.Names)
}
