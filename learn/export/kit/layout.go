// Package kit is what lets an outside engine learn: the one file that it includes ([Source]), the
// training on that file's samples ([Train]), and the model in the form that it loads ([Pack]).
//
// The kit's inputs and tables are declared once, in this file. The code in each language, the
// samples' columns, the training and the model's file all follow from that.
package kit

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// The options that the kit adds to an engine.
const (
	ModelOption           = pruning.KitModelOption
	OrderingSamplesOption = pruning.KitOrderingSamplesOption
	PruningSamplesOption  = pruning.KitPruningSamplesOption
	AuditOption           = pruning.KitAuditOption
	ThinningOption        = "SenteiThinning"
	SeedOption            = pruning.KitSeedOption
)

// MostAudit is the highest value of AuditOption, which is the share of nodes in 10,000 for each ply of depth.
const MostAudit = 800

const (
	deepest  = 8
	bands    = 4
	sketches = 64
	// bins is the most that a number has. It is a power of two, so that a mask keeps a damaged model in bounds.
	bins = 16
	// A look-up is a shift, the first slot, and a value for each slot.
	lookUpSize = 2 + samplecsv.GridSlots
	// Every move reads every history, so their tables have a weight for each step of an int16, and need no clamp.
	historyStep = 64
)

// The series of columns whose length the engine chooses, and the most that each may have.
const (
	histories, mostHistories     = "history", 8
	moveColumns, mostMoveColumns = "move", 4
	nodeColumns, mostNodeColumns = "position", 4
)

// input is a column of the samples. It is a number unless it has categories.
type input struct {
	Name       string
	stage      pruning.Stage
	categories int
	// series marks one of the engine's own columns, which the code reads in a loop.
	series bool
}

// part is the ordering or the pruning.
type part struct {
	Name   string
	inputs []input
	tables [][]string
	// decisions are those that each entry of a table has a weight for.
	decisions []pruning.Decision
}

func (p *part) declare(stage pruning.Stage, name string, categories int) {
	p.inputs = append(p.inputs, input{Name: name, stage: stage, categories: categories})
}

// declareSeries gives each column a table, crossed with some inputs.
func (p *part) declareSeries(stage pruning.Stage, name string, most int, with ...string) {
	for i := range most {
		in := input{Name: fmt.Sprint(name, i+1), stage: stage, series: true}
		p.inputs, p.tables = append(p.inputs, in), append(p.tables, append(slices.Clone(with), in.Name))
	}
}

func (p *part) cross(tables ...string) {
	for _, table := range tables {
		p.tables = append(p.tables, strings.Split(table, "*"))
	}
}

func (p *part) input(name string) input {
	return p.inputs[slices.IndexFunc(p.inputs, func(in input) bool { return in.Name == name })]
}

func orderingPart(b board) *part {
	p := &part{Name: "ordering", decisions: []pruning.Decision{pruning.Prune}}
	p.declare(pruning.PerNode, "gap", 0)
	p.declare(pruning.PerNode, "phase", 0)
	p.declare(pruning.PerMove, "mover", len(b.Arrivals()))
	p.declare(pruning.PerMove, "sketch", sketches)
	p.declare(pruning.PerMove, "square", b.Squares())
	p.declare(pruning.PerMove, "origin", b.Squares()+1)
	p.cross("mover*sketch", "gap*sketch", "phase*mover", "mover*square", "mover*origin")
	near := []string{"enemy_king", "own_king", "reply"}
	if !b.Wide() {
		near = near[:1]
	}
	for _, name := range near {
		p.declare(pruning.PerMove, name, offsets)
		p.cross("mover*" + name)
	}
	p.declareSeries(pruning.PerMove, histories, mostHistories)
	p.declareSeries(pruning.PerMove, moveColumns, mostMoveColumns)
	return p
}

func pruningPart(b board) *part {
	p := &part{Name: "pruning", decisions: pruning.KitKind.Decisions()}
	p.declare(pruning.PerNode, pruning.DepthInput, deepest+1)
	p.declare(pruning.PerNode, "band", bands)
	p.declare(pruning.PerNode, "gap", 0)
	p.declare(pruning.PerNode, "cut", 2)
	p.declare(pruning.PerNode, "improving", 2)
	p.declare(pruning.PerNode, "table_move", 3)
	p.declare(pruning.PerNode, "table_bound", 4)
	p.declare(pruning.PerNode, "table_gap", 0)
	p.declare(pruning.PerNode, "previous", 3)
	p.declare(pruning.PerNode, "previous_history", 0)
	p.declare(pruning.PerNode, "phase", 0)
	p.declare(pruning.PerStep, "index", 0)
	p.declare(pruning.PerMove, "threatened", 2)
	p.declare(pruning.PerMove, "rank", 0)
	p.declare(pruning.PerMove, "behind", 0)
	p.declare(pruning.PerCandidate, "mover", len(b.Arrivals()))
	p.declare(pruning.PerCandidate, "sketch", sketches)
	p.cross("depth*gap", "cut*improving*table_move", "band*table_bound*table_gap", "band*previous*previous_history",
		"band*phase", "depth*index", "band*threatened*rank", "band*behind", "band*sketch", "band*mover")
	p.declareSeries(pruning.PerNode, nodeColumns, mostNodeColumns, "band")
	return p
}

// block is a stretch of a model's numbers.
type block struct {
	Name   string
	At     int
	size   int
	part   *part
	inputs []string
	// lookUp means that a value selects the entry by its slot. That entry is the
	// input's bin, or with weights set, directly its weight.
	lookUp, weights bool
	// steps means that the slots are a history's.
	steps bool
}

// What a model starts with. Its blocks follow its numbers.
const (
	atLayout = iota
	atHistories
	atMoveColumns
	atNodeColumns
	atOrders
	atPrunes
	atNumbers
)

// layout says where everything lies in a model of a game.
type layout struct {
	board
	Ordering, Pruning *part
	Blocks            []block
	Size              int
}

func layoutOf(game string) (*layout, error) {
	b, err := boardOf(game)
	if err != nil {
		return nil, err
	}
	l := &layout{board: b, Ordering: orderingPart(b), Pruning: pruningPart(b), Size: atNumbers + len(numbers())}
	for _, p := range []*part{l.Ordering, l.Pruning} {
		direct := func(in input) bool { return in.series && p == l.Ordering }
		for _, in := range p.inputs {
			if in.categories == 0 && !direct(in) {
				l.add(block{
					Name: binsName(p, in.Name), size: lookUpSize, part: p, inputs: []string{in.Name}, lookUp: true,
				})
			}
		}
		for _, table := range p.tables {
			next := block{Name: tableName(p, table), size: len(p.decisions), part: p, inputs: table, weights: true}
			for _, name := range table {
				next.size *= p.input(name).bins()
			}
			if direct(p.input(table[0])) {
				next.size, next.lookUp = lookUpSize, true
				if next.steps = strings.HasPrefix(table[0], histories); next.steps {
					next.size = 1 << 16 / historyStep
				}
			}
			l.add(next)
		}
	}
	return l, nil
}

func (l *layout) add(b block) {
	b.At = l.Size
	l.Blocks, l.Size = append(l.Blocks, b), l.Size+b.size
}

func (in input) bins() int {
	if in.categories == 0 {
		return bins
	}
	return in.categories
}

func binsName(p *part, input string) string { return strings.ToUpper(p.Name + "_bins_" + input) }

func tableName(p *part, inputs []string) string {
	return strings.ToUpper(p.Name + "_" + strings.Join(inputs, "_"))
}

// Stamp differs between kits that cannot read each other's models.
func (l *layout) Stamp() int {
	hash := crc32.NewIEEE()
	for _, n := range numbers() {
		fmt.Fprintln(hash, n.Name)
	}
	for _, b := range l.Blocks {
		fmt.Fprintln(hash, b.Name, b.size)
	}
	return int(hash.Sum32() % math.MaxInt16)
}
