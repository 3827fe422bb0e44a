package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// csvFlags say how to read another engine's samples.
type csvFlags struct {
	bins                            int
	categorical, ignore, rule, node string
}

func (f *csvFlags) declare(flags *pflag.FlagSet) {
	flags.IntVar(&f.bins, "bins", samplecsv.DefaultBins, "the greatest `number` of bins for a numeric column of a CSV")
	flags.StringVar(&f.categorical, "categorical", "",
		"a `list` with commas of CSV columns in which each number gets a bin of its own")
	flags.StringVar(&f.ignore, "ignore", "", "a `list` with commas of CSV columns to leave out")
}

func (f csvFlags) options() (samplecsv.Options, error) {
	if f.bins < 2 || f.bins > samplecsv.MaxBins {
		return samplecsv.Options{}, usagef("--bins is %d; it must be from 2 to %d", f.bins, samplecsv.MaxBins)
	}
	return samplecsv.Options{
		Bins: f.bins, Categorical: commaEntries(f.categorical), Ignore: commaEntries(f.ignore), Rule: f.rule,
		Node: f.node,
	}, nil
}

func commaEntries(list string) (entries []string) {
	for entry := range strings.SplitSeq(list, ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// writeColumns shows how a CSV was understood, and where the threshold stands.
func writeColumns(w io.Writer, model *pruning.Model) {
	rows := [][]string{{"column", "read as", "bins"}}
	for _, input := range model.Inputs {
		kind := "whole numbers"
		if len(input.Names) > 0 {
			kind = "categories"
		} else if len(input.RealEdges) > 0 {
			kind = "real numbers"
		}
		rows = append(rows, []string{input.Name, kind, fmt.Sprint(input.Bins())})
	}
	writeLine(w, "")
	writeTable(w, rows)
	if threshold := model.Thresholds[pruning.Prune]; !model.Kind.Orders() {
		writeLine(w, "\nAt depth 1 the threshold is %.2f logits.", float64(threshold.At(1))/pruning.Scale)
	}
}
