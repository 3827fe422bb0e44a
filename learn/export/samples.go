package export

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// SampleFormats lists the formats that samples are written in.
func SampleFormats() []string { return []string{"csv", "libsvm"} }

// Samples writes samples in one of the SampleFormats, and returns what [LIBSVM] does. Unless a
// decision is named, CSV has them all and LIBSVM has prune.
func Samples(
	ctx context.Context, w io.Writer, samples *pruning.Samples, format, decision string, repeat bool,
) (unweighted int, err error) {
	decisions := samples.Schema.Kind.Decisions()
	if format == "libsvm" {
		decision = cmp.Or(decision, pruning.Prune.String())
	}
	if decision != "" {
		names := spell(decisions, pruning.Decision.String)
		i := slices.Index(names, strings.ToLower(decision))
		if i < 0 {
			return 0, invalid.Options(fmt.Errorf("--decision is %q; the samples have %s", decision,
				strings.Join(names, ", ")))
		}
		decisions = decisions[i : i+1]
	}
	if format == "libsvm" {
		return LIBSVM(ctx, w, samples, decisions[0], repeat)
	}
	return 0, CSV(ctx, w, samples, decisions)
}

// each visits the samples of some decisions, in order, with their weights.
func each(
	ctx context.Context, samples *pruning.Samples, decisions []pruning.Decision,
	visit func(pruning.Sample, float64) error,
) error {
	for i := range samples.Len() {
		if i%(1<<14) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if sample := samples.At(i); slices.Contains(decisions, sample.Decision) {
			if err := visit(sample, samples.Weight(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// CSV writes the samples of some decisions as the CSV that training reads.
// Samples hold only bins, so a number is written as the least of its bin.
func CSV(ctx context.Context, w io.Writer, samples *pruning.Samples, decisions []pruning.Decision) error {
	row := []string{samplecsv.LabelColumn, samplecsv.WeightColumn, samplecsv.CostColumn, samplecsv.GroupColumn}
	if len(decisions) > 1 {
		row = append(row, "decision")
	}
	var cells [][]string
	for _, input := range samples.Schema.Inputs {
		row, cells = append(row, inert(input.Name)), append(cells, binCells(input))
	}
	table := csv.NewWriter(w)
	if err := table.Write(row); err != nil {
		return err
	}
	err := each(ctx, samples, decisions, func(sample pruning.Sample, weight float64) error {
		row = append(row[:0], "0", strconv.FormatFloat(weight, 'g', -1, 32),
			strconv.FormatInt(int64(math.Round(sample.Cost.Nodes())), 10), strconv.FormatUint(uint64(sample.Game), 10))
		if sample.Positive {
			row[0] = "1"
		}
		if len(decisions) > 1 {
			row = append(row, sample.Decision.String())
		}
		for i, bin := range sample.Bins {
			row = append(row, cells[i][bin])
		}
		return table.Write(row)
	})
	if err != nil {
		return err
	}
	table.Flush()
	return table.Error()
}

// binCells returns a value that falls into each of an input's bins.
func binCells(input pruning.Input) []string {
	switch {
	case len(input.Edges) > 0:
		return spell(append([]int{input.Edges[0] - 1}, input.Edges...), strconv.Itoa)
	case len(input.RealEdges) > 0:
		return spell(append([]float64{math.Nextafter(input.RealEdges[0], math.Inf(-1))}, input.RealEdges...),
			realLiteral)
	case len(input.Names) > 0:
		return spell(input.Names, inert)
	}
	cells := make([]string, input.Categories)
	for bin := range cells {
		cells[bin] = strconv.Itoa(bin)
	}
	return cells
}

// inert keeps a spreadsheet from running a text as a formula.
func inert(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// LIBSVM writes a decision's samples as its regression sees them. The columns
// are the entries of the tables that inform it, in order, from 1. The format
// has no weights: with repeat a sample is written once for each unit of its
// weight. The result counts the samples whose weights are not kept.
func LIBSVM(
	ctx context.Context, w io.Writer, samples *pruning.Samples, d pruning.Decision, repeat bool,
) (unweighted int, err error) {
	layouts, err := samples.Schema.Layouts()
	if err != nil {
		return 0, err
	}
	layouts = slices.DeleteFunc(layouts, func(l pruning.Layout) bool { return !l.Informs(d) })
	out := bufio.NewWriterSize(w, 1<<16)
	var line []byte
	err = each(ctx, samples, []pruning.Decision{d}, func(sample pruning.Sample, weight float64) error {
		if line = append(line[:0], "-1"...); sample.Positive {
			line[0] = '+'
		}
		first := 1
		for _, layout := range layouts {
			line = append(strconv.AppendInt(append(line, ' '), int64(first+layout.Index(sample.Bins)), 10), ":1"...)
			first += layout.Size
		}
		line = append(line, '\n')
		copies := 1
		switch {
		case repeat && (weight != math.Trunc(weight) || weight > maxCopies):
			return fmt.Errorf("a sample has the weight %g, and only whole weights up to %d can be repeated", weight,
				maxCopies)
		case repeat:
			copies = int(weight)
		case weight != 1:
			unweighted++
		}
		for range copies {
			if _, err := out.Write(line); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return unweighted, out.Flush()
}

const maxCopies = 1000
