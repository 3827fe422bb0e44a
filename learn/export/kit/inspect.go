package kit

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
)

// Sheet is a file of the kit's samples, as plain numbers.
type Sheet struct {
	heading
	cells   map[string][]int64
	repeats []repeat
	// unsearched counts the audits that wrote no rows, since the engine skipped all their moves.
	unsearched int64
}

// ReadSheet reads a small file of samples, to look for an engine's mistakes in it.
func ReadSheet(path string) (*Sheet, error) {
	h, err := readHeading(path)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &Sheet{heading: h, cells: map[string][]int64{}}
	for line := range bytes.Lines(text) {
		if r, ok := parseRepeat(line); ok {
			s.repeats = append(s.repeats, r)
		} else if bytes.HasPrefix(line, []byte(unsearchedMark)) {
			s.unsearched++
		}
	}
	rows := csv.NewReader(bytes.NewReader(text))
	rows.Comment, rows.ReuseRecord, rows.FieldsPerRecord = '#', true, len(h.columns)
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return s, nil
		}
		for i := 0; err == nil && i < len(row) && row[0] != samplecsv.LabelColumn; i++ {
			var number int64
			number, err = strconv.ParseInt(row[i], 10, 64)
			s.cells[h.columns[i]] = append(s.cells[h.columns[i]], number)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
}

// Game names the game that the kit was written for.
func (s *Sheet) Game() string { return s.board.Game }

// Rows returns the number of samples.
func (s *Sheet) Rows() int { return len(s.cells[samplecsv.LabelColumn]) }

// Disagreements counts the rows in which a logit of the engine's is not that of the model that it had loaded.
func (s *Sheet) Disagreements(model *pruning.Model) (count int, err error) {
	layouts, err := model.Layouts()
	if err != nil {
		return 0, err
	}
	selected, names := make([]uint8, len(model.Inputs)), s.logitColumns()
	for row := range s.Rows() {
		for i, in := range model.Inputs {
			if s.cells[in.Name] == nil {
				return 0, fmt.Errorf("the samples lack the model's input %q", in.Name)
			}
			selected[i] = in.Bin(float64(s.cells[in.Name][row]))
		}
		agrees := true
		for i, d := range s.part.decisions {
			var logit int64
			for feature, layout := range layouts {
				logit += int64(model.Weights[feature][layout.Index(selected)][d])
			}
			agrees = agrees && logit == s.cells[names[i]][row]
		}
		if !agrees {
			count++
		}
	}
	return count, nil
}

// InspectOrder takes an ordering's samples, written under a model, and sees that the best moves came first.
func (s *Sheet) InspectOrder(f *Findings) {
	if s.part != s.Ordering {
		return
	}
	// An engine may leave its later moves unsorted.
	const sorted = 4
	nodes, logits := s.cells[samplecsv.NodeColumn], s.cells[logitColumn]
	var steps, rises, start int
	for row := 1; row < len(nodes); row++ {
		if nodes[row] != nodes[row-1] {
			start = row
		} else if row-start < sorted {
			if steps++; logits[row] > logits[row-1] {
				rises++
			}
		}
	}
	if 5*rises > steps {
		f.Problemf("the quiet moves are not tried in the model's order: try the highest score first, " +
			"and sort down to sentei_sort_limit, in place of the engine's own limit")
	}
}

// Findings are sentences that say what is wrong, and what to change. A note may have a good reason.
type Findings struct {
	Problems []string `json:"problems"`
	Notes    []string `json:"notes"`
}

// Problemf adds a problem, unless it is there already.
func (f *Findings) Problemf(format string, args ...any) { addOnce(&f.Problems, format, args...) }

// Notef adds a note, unless it is there already.
func (f *Findings) Notef(format string, args ...any) { addOnce(&f.Notes, format, args...) }

func addOnce(list *[]string, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// Inspect looks for inputs that are of no use, and for audits that went wrong.
func (s *Sheet) Inspect(f *Findings) {
	labels := s.cells[samplecsv.LabelColumn]
	if !slices.Contains(labels, 0) || !slices.Contains(labels, 1) {
		f.Problemf("all moves have one label: give sentei_searched the move's score, and sentei_enter alpha, " +
			"both from the mover's side")
		return
	}
	if s.mostlyPositive() {
		f.Problemf("most quiet moves seem to raise alpha: give sentei_searched the score from the mover's side")
		return
	}
	if s.hasOneNode() {
		f.Problemf("all nodes look alike: give sentei_enter the position's key and the count of nodes")
		return
	}
	// An engine may have no such thing to tell.
	optional := []string{
		"cut", "improving", "table_move", "table_bound", "table_gap", "previous", "previous_history", "phase",
	}
	for _, in := range s.part.inputs {
		switch values := s.cells[in.Name]; {
		case len(values) != len(labels):
		case slices.Min(values) == slices.Max(values) && slices.Contains(optional, in.Name):
			f.Notef("the input %s never changes; fill it in if the engine knows it", in.Name)
		case in.series && strings.HasPrefix(in.Name, histories) &&
			slices.Max(values)-slices.Min(values) < 4*historyStep:
			f.Problemf("the input %s stays between %d and %d, and is read in steps of %d: "+
				"scale it up, fill it in, or declare fewer histories",
				in.Name, slices.Min(values), slices.Max(values)+historyStep-1, historyStep)
		case slices.Min(values) == slices.Max(values):
			f.Problemf("the input %s is always %d: fill in what it comes from, or declare fewer columns",
				in.Name, values[0])
		case separates(values, labels):
			f.Problemf("the input %s all but tells the label: read it before the move is searched, "+
				"and from nothing that the search has written", in.Name)
		}
	}
	if s.part == s.Ordering {
		s.inspectSketches(f)
		s.inspectAudits(f)
		s.inspectConventions(f)
	}
}

// separates reports whether the values alone sort the labels almost perfectly, one way or the other.
func separates(values, labels []int64) bool {
	const leastPositives, perfect = 30, 0.985
	var positives, negatives []int64
	for i, value := range values {
		if labels[i] == 1 {
			positives = append(positives, value)
		} else {
			negatives = append(negatives, value)
		}
	}
	slices.Sort(negatives)
	var ranks float64
	for _, value := range positives {
		below, _ := slices.BinarySearch(negatives, value)
		upTo, _ := slices.BinarySearch(negatives, value+1)
		ranks += float64(below+upTo) / 2
	}
	auc := ranks / float64(len(positives)) / float64(len(negatives))
	return len(positives) >= leastPositives && max(auc, 1-auc) > perfect
}

func (s *Sheet) inspectSketches(f *Findings) {
	for _, sign := range []struct {
		mask, value int64
		never, call string
	}{
		{2, 2, "goes to an attacked square", "sentei_enemy_attacks"},
		{3, 1, "goes to a square that both sides attack", "sentei_own_attacks and sentei_enemy_attacks"},
		{16, 16, "gives check", "sentei_target, for the enemy king"},
		{32, 32, "makes a threat", "sentei_target, for the enemy's other pieces"},
	} {
		if !slices.ContainsFunc(s.cells["sketch"], func(sketch int64) bool { return sketch&sign.mask == sign.value }) {
			f.Problemf("no move ever %s: call %s", sign.never, sign.call)
		}
	}
}

// inspectAudits relies on an ordering's audit searching all the moves, whatever their scores.
func (s *Sheet) inspectAudits(f *Findings) {
	nodes, labels := s.cells[samplecsv.NodeColumn], s.cells[samplecsv.LabelColumn]
	var audits, endedByPositive, partial, searched int64
	for row, node := range nodes {
		if searched++; row+1 < len(nodes) && nodes[row+1] == node {
			continue
		}
		// Illegal moves, killers and the table's move are listed too, so some are always missing.
		if 4*(searched+3) < 3*s.cells[listedColumn][row] {
			partial++
		}
		audits, endedByPositive, searched = audits+1, endedByPositive+labels[row], 0
	}
	switch share := 100 * (partial + s.unsearched) / cmp.Or(audits+s.unsearched, 1); {
	case 10*endedByPositive > 9*audits:
		f.Problemf("audits disturb the search, by ending at the first move that raises alpha: " +
			"if sentei_searched returns true, ignore the score and go on")
	case 2*int64(len(s.repeats)) < audits:
		f.Problemf("audits disturb the search, since their nodes end without a result for the quiet moves: " +
			"if sentei_again returns true, run the move loop again, and then call sentei_again once more; " +
			"or else the score for sentei_searched has the wrong sign")
	case share > 10:
		f.Problemf("%d%% of the audits miss many quiet moves: leave out late-move pruning if sentei_governs, "+
			"and all the engine's own rules for quiet moves if sentei_auditing", share)
	}
}
