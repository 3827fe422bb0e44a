package kit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/sentei/sentei/learn/samplecsv"
)

// Tidy checks the samples that the kit wrote in one pair of games. It returns their heading, and their rows
// as one group: the kit's own groups part the two sides of a game, which must be held out together.
func Tidy(samples []byte, group int) (head, rows []byte, err error) {
	h, err := parseHeading("the file of samples", bytes.NewReader(samples))
	if err != nil {
		return nil, nil, err
	}
	lines := bytes.SplitAfterN(samples, []byte("\n"), 3)
	head = slices.Concat(lines[0], lines[1])
	ranges := h.ranges()
	for line := range bytes.Lines(samples) {
		if bytes.Equal(line, lines[0]) || bytes.Equal(line, lines[1]) || isMark(line) {
			continue
		}
		if bytes.Count(line, []byte(",")) != len(h.columns)-1 {
			return nil, nil, errors.New("a row of the samples does not fit their heading")
		}
		column := 0
		for cell := range bytes.SplitSeq(bytes.TrimSuffix(line, []byte("\n")), []byte(",")) {
			number, err := strconv.ParseInt(string(cell), 10, 64)
			if r := ranges[column]; err != nil || number < r[0] || number > r[1] {
				return nil, nil, fmt.Errorf("the samples have %.20q in the column %.20q", cell, h.columns[column])
			}
			if h.columns[column] == samplecsv.GroupColumn {
				number = int64(group)
			}
			rows, column = append(strconv.AppendInt(rows, number, 10), ','), column+1
		}
		rows[len(rows)-1] = '\n'
	}
	return head, rows, nil
}

// ranges returns the least and the most that each column can hold.
func (h heading) ranges() (ranges [][2]int64) {
	known := map[string][2]int64{
		samplecsv.LabelColumn: {0, 1}, ruleColumn: {0, 1}, firstColumn: {0, 1},
		samplecsv.WeightColumn: {1, 1 << 16}, samplecsv.CostColumn: {0, 1 << 16},
	}
	for _, in := range h.part.inputs {
		if in.categories > 0 {
			known[in.Name] = [2]int64{0, int64(in.categories) - 1}
		}
	}
	for _, name := range h.columns {
		r, ok := known[name]
		if !ok {
			r = [2]int64{-1 << 40, 1 << 40}
		}
		ranges = append(ranges, r)
	}
	return ranges
}
