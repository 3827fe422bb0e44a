package sequence

import (
	"cmp"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// The paper keeps the wins that take fewer moves than this.
const paperMoves = 100

// line is a game, as moves and as their entries in a dictionary.
type line struct {
	moves   []games.Move
	entries []int32
}

// dataset is the games of some files, split for training.
type dataset struct {
	training, heldOut []line
	census            training.Census
	// stride is 2 if only the first mover's moves are predicted, and else 1.
	stride int
	// words and counts are indexed by the entries, until those are translated.
	words  []string
	counts []int
}

// targets counts the moves to predict.
func (d *dataset) targets(lines []line) (n int) {
	for _, l := range lines {
		n += (len(l.moves) + d.stride - 1) / d.stride
	}
	return n
}

func read(game *games.Game, source training.Source, o Options) (*dataset, error) {
	d, seen, numbers := &dataset{stride: 1}, map[training.ID]bool{}, map[string]int32{}
	if o.PaperFilter {
		d.stride = 2
	}
	start := game.Start()
	for record, err := range source {
		if err != nil {
			return nil, err
		}
		d.census.Read++
		record.Moves = training.Played(record)
		quickWin := record.Outcome.Result == games.WinFor(start.Side()) && (len(record.Moves)+1)/2 < paperMoves
		// The moves tell the position only if they begin at the usual one.
		if len(record.Moves) == 0 || record.Start.Status().Key != start.Status().Key || o.PaperFilter && !quickWin {
			d.census.Filtered++
			continue
		}
		id := training.Identify(record)
		if seen[id] && !o.KeepDuplicates {
			d.census.Duplicates++
			continue
		}
		seen[id] = true
		heldOut := d.census.Keep(id, record.Outcome.Result, o.Validation)
		l, p := line{slices.Clone(record.Moves), make([]int32, len(record.Moves))}, record.Start.Clone()
		for i, m := range l.moves {
			w := analysis.Notate(p, m)
			number, known := numbers[w]
			if !known {
				number = int32(len(d.words))
				numbers[w], d.words, d.counts = number, append(d.words, w), append(d.counts, 0)
			}
			if l.entries[i] = number; !heldOut {
				d.counts[number]++
			}
			p.Make(m)
		}
		if heldOut {
			d.heldOut = append(d.heldOut, l)
		} else {
			d.training = append(d.training, l)
		}
	}
	return d, nil
}

// commonest returns a dictionary of up to that many words of the training games.
func (d *dataset) commonest(game *games.Game, most int) dictionary {
	var order []int
	for number, count := range d.counts {
		if count > 0 {
			order = append(order, number)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(d.counts[b], d.counts[a]) })
	words := dictionary{Game: game.Name, RareWords: max(len(order)-most, 0)}
	for _, number := range order[:min(most, len(order))] {
		words.Words = append(words.Words, d.words[number])
	}
	words.index()
	return words
}

// translate gives the lines a dictionary's entries.
func (d *dataset) translate(words *dictionary) {
	entries := make([]int32, len(d.words))
	for number, w := range d.words {
		entries[number] = words.entry(w)
	}
	for _, l := range slices.Concat(d.training, d.heldOut) {
		for i, number := range l.entries {
			l.entries[i] = entries[number]
		}
	}
}
