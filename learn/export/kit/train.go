package kit

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// Samples are what the kit wrote for an ordering or for a pruning, ready to train on.
type Samples struct {
	*pruning.Samples
	Warnings []string
}

// heading is what the first two lines of the kit's samples say.
type heading struct {
	*layout
	part    *part
	columns []string
	// lengths holds those of the series: histories, move columns and node columns.
	lengths [3]int
}

func readHeading(path string) (h heading, err error) {
	file, err := os.Open(path)
	if err != nil {
		return h, err
	}
	defer func() { _ = file.Close() }()
	return parseHeading(path, file)
}

func parseHeading(path string, text io.Reader) (h heading, err error) {
	lines := bufio.NewScanner(text)
	lines.Scan()
	var game string
	var stamp int
	_, err = fmt.Sscanf(lines.Text(), "# sentei kit %s %d %d %d %d",
		&game, &stamp, &h.lengths[0], &h.lengths[1], &h.lengths[2])
	if err != nil || !lines.Scan() {
		return h, fmt.Errorf("%s was not written by the kit", path)
	}
	if h.layout, err = layoutOf(game); err != nil || h.Stamp() != stamp {
		return h, fmt.Errorf("%s comes from another version of the kit; write it again, and rebuild", path)
	}
	if h.part, h.columns = h.Ordering, strings.Split(lines.Text(), ","); slices.Contains(h.columns, firstColumn) {
		h.part = h.Pruning
	}
	needed := append(h.logitColumns(), samplecsv.LabelColumn, samplecsv.NodeColumn)
	if h.part == h.Ordering {
		needed = append(needed, listedColumn)
	}
	for _, name := range needed {
		if at := slices.Index(h.columns, name); at < 0 || slices.Contains(h.columns[at+1:], name) {
			return h, fmt.Errorf("%s needs one column %q, as the kit writes it", path, name)
		}
	}
	return h, nil
}

// The columns that are no inputs, beside those of any sample CSV.
const (
	listedColumn = "listed"
	logitColumn  = "logit"
	firstColumn  = samplecsv.FirstColumn
	ruleColumn   = "rule"
)

// logitColumns holds what the engine's model said, for each decision.
func (h heading) logitColumns() (names []string) {
	if h.part == h.Ordering {
		return []string{logitColumn}
	}
	for _, d := range h.part.decisions {
		names = append(names, d.String()+"_"+logitColumn)
	}
	return names
}

// Read reads files of samples that one engine's kit wrote for one purpose.
func Read(ctx context.Context, paths []string) (*Samples, error) {
	if len(paths) == 0 {
		return nil, errors.New("there are no samples")
	}
	h, err := readHeading(paths[0])
	if err != nil {
		return nil, err
	}
	o := samplecsv.Options{Bins: bins, OnGrid: true, Ignore: h.logitColumns()}
	if o.Ordering = h.part == h.Ordering; o.Ordering {
		o.Ignore = append(o.Ignore, listedColumn)
	} else {
		o.Node, o.First, o.Rule = samplecsv.NodeColumn, firstColumn, ruleColumn
	}
	for _, in := range h.part.inputs {
		o.Inputs = append(o.Inputs, pruning.Input{
			Name: in.Name, Stage: in.stage, Categories: in.categories, Names: h.names(in),
		})
	}
	table := samplecsv.NewTable(o)
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		if err := errors.Join(table.Read(path, file), file.Close(), ctx.Err()); err != nil {
			return nil, fmt.Errorf("read %s: %w", path, err)
		}
	}
	s := new(Samples)
	if s.Samples, s.Warnings, err = table.Samples(); err != nil {
		return nil, err
	}
	h.describe(&s.Schema)
	return s, nil
}

// describe gives a schema the kit's tables, each without the inputs that the samples lack.
func (h heading) describe(schema *pruning.Schema) {
	schema.Features = nil
	for _, table := range h.part.tables {
		inputs := slices.DeleteFunc(slices.Clone(table), func(name string) bool { return schema.InputIndex(name) < 0 })
		last := table[len(table)-1]
		if len(inputs) > 0 && (slices.Contains(inputs, last) || !h.part.input(last).series) {
			schema.Features = append(schema.Features, pruning.Cross(featureName(table), inputs...))
		}
	}
	schema.Origin = map[string]string{originGame: h.Game, originStamp: strconv.Itoa(h.Stamp())}
	for i, series := range []string{histories, moveColumns, nodeColumns} {
		schema.Origin["kit."+series] = strconv.Itoa(h.lengths[i])
	}
}

func featureName(inputs []string) string { return strings.Join(inputs, "*") }

// Train fits an ordering, or a pruning if it is given the ordering that the samples were written under.
// The model has the numbers from which tuning starts.
func Train(
	ctx context.Context, s *Samples, order *pruning.Model, o learn.Options,
) (*pruning.Model, learn.Report, error) {
	thresholds, others := starts(s.Schema.Origin[originGame])
	if order != nil && o.Thresholds == nil {
		o.Thresholds = &thresholds
	}
	return train(ctx, s, order, others, o)
}

// Retrain fits a pruning that has the numbers of a tuned one, and reports on it at those.
func Retrain(
	ctx context.Context, s *Samples, order, tuned *pruning.Model, o learn.Options,
) (*pruning.Model, learn.Report, error) {
	o.Thresholds = &tuned.Thresholds
	return train(ctx, s, order, tuned.KitNumbers, o)
}

func train(
	ctx context.Context, s *Samples, order *pruning.Model, others map[string]int, o learn.Options,
) (*pruning.Model, learn.Report, error) {
	if s.Schema.Kind.Orders() != (order == nil) {
		return nil, learn.Report{}, errors.New("the samples of a pruning need their ordering, and no others do")
	}
	b, err := boardOf(s.Schema.Origin[originGame])
	if err != nil {
		return nil, learn.Report{}, err
	}
	o.Shift = b.thresholdShift(&s.Schema, others)
	model, report, err := learn.TrainPruning(ctx, s.Samples, o)
	if err != nil {
		return nil, report, err
	}
	model.KitNumbers = others
	report.Warnings = slices.Concat(s.Warnings, report.Warnings)
	if order != nil {
		model.Ordering, err = order.MarshalBinary()
	}
	return model, report, err
}

// Measure is [learn.Measure], but takes a pruning of the kit's at all its numbers, as the kit does.
func Measure(ctx context.Context, model *pruning.Model, samples *pruning.Samples) (learn.Report, error) {
	if model.KitNumbers == nil || model.Kind.Orders() {
		return learn.Measure(ctx, model, samples)
	}
	b, err := boardOf(model.Origin[originGame])
	if err != nil {
		return learn.Report{}, err
	}
	return learn.MeasureShifted(ctx, model, samples, b.thresholdShift(&samples.Schema, model.KitNumbers))
}
