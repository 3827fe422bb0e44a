package kit

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/sentei/sentei/pruning"
)

//go:embed *.tmpl
var templates embed.FS

// Languages lists the languages that Source writes.
func Languages() []string { return []string{"c", "rust"} }

// dialect is how a language spells the parts of a table's index.
type dialect struct{ block, node, move, cached, bin, category string }

func dialectOf(language string) dialect {
	if language == "rust" {
		return dialect{"%s", "self.at.%s", "m.%s", "self.%s_bin", "kit.bin(%s, %s)", "%s as usize"}
	}
	return dialect{"SENTEI_%s", "n->at.%s", "m->%s", "n->%s_bin", "sentei_bin(%s, %s)", "%s"}
}

// Source writes the file that an engine for a game includes.
func Source(w io.Writer, language, game string) error {
	if !slices.Contains(Languages(), language) {
		return fmt.Errorf("there is no kit in %q", language)
	}
	l, err := layoutOf(game)
	if err != nil {
		return err
	}
	d := dialectOf(language)
	text, err := template.New(language+".tmpl").Funcs(template.FuncMap{
		"upper": strings.ToUpper, "list": list, "add": func(a, b int) int { return a + b },
		"entries": d.entries, "value": d.value, "columns": (*part).columns, "fields": l.fields,
		"numbers": numbers, "logs": depthLogs, "options": spins, "historyStep": func() int { return historyStep },
		"unsearched": func() string { return unsearchedMark },
		"header": func() map[string]int {
			return map[string]int{"ORDERS": atOrders, "PRUNES": atPrunes, "NUMBERS": atNumbers}
		},
	}).ParseFS(templates, language+".tmpl")
	if err != nil {
		return err
	}
	return text.Execute(w, l)
}

// value spells an input as the samples hold it.
func (d dialect) value(in input) string {
	if in.stage == pruning.PerNode {
		return fmt.Sprintf(d.node, in.Name)
	}
	return fmt.Sprintf(d.move, in.Name)
}

// entries spells where the weights lie, for each table whose last input is known at one of the stages.
func (d dialect) entries(p *part, stages ...pruning.Stage) (all []string) {
	for _, table := range p.tables {
		var terms []string
		stage, stride, series := pruning.PerNode, len(p.decisions), false
		for _, name := range slices.Backward(table) {
			in := p.input(name)
			term := fmt.Sprintf(d.bin, fmt.Sprintf(d.block, binsName(p, name)), d.value(in))
			if in.categories > 0 {
				term = fmt.Sprintf(d.category, d.value(in))
			} else if len(p.decisions) == 1 {
				term = fmt.Sprintf(d.cached, name)
			}
			if stride > 1 {
				term += fmt.Sprint(" * ", stride)
			}
			terms = slices.Insert(terms, 0, term)
			stage, stride, series = max(stage, in.stage), stride*in.bins(), series || in.series
		}
		if !series && slices.Contains(stages, stage) {
			all = append(all, fmt.Sprintf(d.block, tableName(p, table))+" + "+strings.Join(terms, " + "))
		}
	}
	return all
}

// columns returns the inputs that every engine has.
func (p *part) columns() []input {
	return slices.DeleteFunc(slices.Clone(p.inputs), func(in input) bool { return in.series })
}

// fields names the inputs of both parts that belong to a node, or else those of a move.
func (l *layout) fields(ofNode bool) (names []string) {
	for _, in := range slices.Concat(l.Pruning.columns(), l.Ordering.columns()) {
		if (in.stage == pruning.PerNode) == ofNode && !slices.Contains(names, in.Name) {
			names = append(names, in.Name)
		}
	}
	return names
}

// depthLogs returns ln depth in the units of pruning.Threshold.
func depthLogs() (logs []int) {
	for depth := range deepest + 1 {
		// At this slope, a threshold falls by one unit for each unit of the logarithm.
		logs = append(logs, -pruning.Threshold{Slope: 100 * 1024 / pruning.Scale}.At(depth))
	}
	return logs
}

// spin is an option that holds a whole number.
type spin struct {
	Name              string
	Default, Min, Max int
}

// spins lists the kit's options in the order in which its code keeps them.
func spins() []spin {
	all := []spin{{AuditOption, 200, 0, MostAudit}, {ThinningOption, 4, 1, 64}, {SeedOption, 0, 0, 1_000_000_000}}
	for _, n := range numbers() {
		all = append(all, spin{optionPrefix + n.Name, 0, -mostSteps * n.step, mostSteps * n.step})
	}
	return all
}

// list lays out numbers on indented lines, each with a comma.
func list(numbers []int) string {
	var text strings.Builder
	for line := range slices.Chunk(numbers, 20) {
		text.WriteString("\n   ")
		for _, number := range line {
			fmt.Fprintf(&text, " %d,", number)
		}
	}
	return text.String() + "\n"
}
