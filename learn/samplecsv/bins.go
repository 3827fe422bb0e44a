package samplecsv

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sentei/sentei/pruning"
)

const (
	// DefaultBins is the number of bins that a numeric column gets at most.
	DefaultBins = 16
	// MaxBins is the most that any column can have.
	MaxBins = 256
	// deepest is the depth from which all count as one.
	deepest = 12
)

// bin returns the input that a feature column becomes, and each value's bin.
func (t *Table) bin(c *column, positiveRows []int) (input pruning.Input, binOf []uint8, err error) {
	at := slices.IndexFunc(t.options.Inputs, func(in pruning.Input) bool { return in.Name == c.name })
	if at >= 0 && t.options.Inputs[at].Bins() > 0 {
		binOf, err = t.binAs(c, t.options.Inputs[at])
		return t.options.Inputs[at], binOf, err
	}
	if input, binOf, err = t.chooseBins(c, positiveRows); at >= 0 {
		input.Stage = t.options.Inputs[at].Stage
	} else if t.options.Node != "" {
		// Each decision about a move knows all of its row.
		input.Stage = min(input.Stage, pruning.PerMove)
	}
	return input, binOf, err
}

// binAs sorts a column into bins that are given.
func (t *Table) binAs(c *column, input pruning.Input) ([]uint8, error) {
	binOf := make([]uint8, len(c.values))
	if len(input.Names) == 0 {
		numbers, err := c.numbers(t.semicolons, "")
		for i, number := range numbers {
			binOf[i] = input.Bin(number)
		}
		return binOf, err
	}
	for i, v := range c.values {
		bin := slices.IndexFunc(input.Names, func(name string) bool { return folded(name) == folded(v.text) })
		// A category may go by its number, as it does in exported code.
		if number, err := strconv.Atoi(v.text); bin < 0 && err == nil && number < len(input.Names) {
			bin = number
		}
		if bin < 0 {
			return nil, c.faultf(v, "which is none of the model's categories")
		}
		binOf[i] = uint8(bin)
	}
	return binOf, nil
}

func (t *Table) chooseBins(c *column, positiveRows []int) (pruning.Input, []uint8, error) {
	asked, isDepth := slices.Contains(t.options.Categorical, c.name), c.name == pruning.DepthInput
	if !isDepth && !c.isNumeric() {
		return t.binWords(c)
	}
	advice := "; give every row a number, or name the column in --categorical"
	if isDepth {
		advice = ""
	}
	numbers, err := c.numbers(t.semicolons, advice)
	if err != nil && asked && !isDepth {
		return t.binWords(c)
	}
	if err != nil {
		return pruning.Input{}, nil, err
	}
	fraction := slices.IndexFunc(numbers, func(x float64) bool {
		return x != math.Trunc(x) || math.Abs(x) > math.MaxInt32
	})
	counts := make([]int, len(c.values))
	for i, v := range c.values {
		counts[i] = v.count
	}
	if t.options.Node != "" {
		balance(counts, c.cells, positiveRows)
	}
	input, steps := pruning.Input{Name: c.name, Stage: pruning.PerCandidate}, histogram(numbers, counts)
	bins := cmp.Or(t.options.Bins, DefaultBins)
	if asked {
		bins = MaxBins
	}
	switch {
	case isDepth && fraction >= 0:
		return input, nil, c.faultf(c.values[fraction], "which is not a whole number of plies")
	case isDepth:
		input.Stage, input.Categories = pruning.PerNode, int(max(0, min(slices.Max(numbers), deepest)))+1
	case asked && len(steps) > MaxBins:
		return input, nil, tooManyCategories(c, len(steps))
	case fraction >= 0:
		input.RealEdges = quantiles(steps, bins)
	default:
		for _, edge := range quantiles(steps, bins) {
			input.Edges = append(input.Edges, int(edge))
		}
		if t.options.OnGrid {
			input.Edges = onGrid(input.Edges)
		}
	}
	binOf := make([]uint8, len(numbers))
	for i, number := range numbers {
		binOf[i] = input.Bin(number)
	}
	return input, binOf, nil
}

// binWords gives each text a category, in sorted order.
func (t *Table) binWords(c *column) (pruning.Input, []uint8, error) {
	input := pruning.Input{Name: c.name, Stage: pruning.PerCandidate, Categories: len(c.values)}
	if len(c.values) > MaxBins {
		return input, nil, tooManyCategories(c, len(c.values))
	}
	for _, v := range c.values {
		input.Names = append(input.Names, v.text)
	}
	slices.Sort(input.Names)
	binOf, spellings := make([]uint8, len(c.values)), make(map[string]value)
	for i, v := range c.values {
		binOf[i] = uint8(slices.Index(input.Names, v.text))
		if other, taken := spellings[folded(v.text)]; taken {
			return input, nil, c.faultf(v, "and line %d holds %.40q; spell a category in one way", other.first.line,
				other.text)
		}
		spellings[folded(v.text)] = v
	}
	return input, binOf, nil
}

// folded is the same for texts that are probably one word, typed in two ways.
func folded(text string) string {
	// A letter or two is often a piece, whose case is its side.
	if text = norm.NFKC.String(text); len(text) <= 2 {
		return text
	}
	return strings.TrimSuffix(strings.ToLower(text), ".")
}

func tooManyCategories(c *column, count int) error {
	return fmt.Errorf("column %q has %d categories, where %d are possible; --ignore %s leaves it out", c.name, count,
		MaxBins, c.name)
}

// balance makes the positive rows count as much together as all the others. In a long list of moves, bins
// of equal counts would put the few that matter, such as the first or the best by history, into one.
func balance(counts []int, cells []uint32, positiveRows []int) {
	for _, row := range positiveRows {
		counts[cells[row]] += max(len(cells)/len(positiveRows)-2, 0)
	}
}

// step is a distinct number, and how many rows have it.
type step struct {
	number float64
	count  int
}

// histogram ascends, and joins the spellings of one number.
func histogram(numbers []float64, counts []int) []step {
	all := make([]step, len(numbers))
	for i, number := range numbers {
		all[i] = step{number, counts[i]}
	}
	slices.SortFunc(all, func(a, b step) int { return cmp.Compare(a.number, b.number) })
	steps := all[:1]
	for _, s := range all[1:] {
		if last := &steps[len(steps)-1]; last.number == s.number {
			last.count += s.count
		} else {
			steps = append(steps, s)
		}
	}
	return steps
}

// quantiles returns the edges of at most so many bins, of about equal counts.
// A number too common for one bin gets its own, and the rest share the others.
func quantiles(steps []step, bins int) (edges []float64) {
	left := 0
	for _, s := range steps {
		left += s.count
	}
	filled := 0
	for i, s := range steps {
		open := bins - len(edges)
		// A bin ends where it comes nearest to its share.
		if i > 0 && open > 1 && (len(steps)-i < open || (2*filled+s.count)*open > 2*left) {
			edges, left, filled = append(edges, s.number), left-filled, 0
		}
		filled += s.count
	}
	return edges
}
