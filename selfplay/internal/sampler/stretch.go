package sampler

import (
	"cmp"
	"container/heap"
	"iter"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/selfplay/internal/openings"
)

// stretchPlies is the most consecutive positions taken from a game at once.
// Searching them in order fills the table and the history as play does, and
// short stretches spread a collection over many games.
const stretchPlies = 32

// Stretch is consecutive positions of a recorded game.
type Stretch struct {
	// Game numbers the record in its files, and rank is a seeded hash by which
	// stretches are chosen and ordered.
	Game uint32 `json:"game"`
	rank uint64
	// Start and Moves lead to the last position. It is kept as text because a
	// live position has room for a whole search.
	Start string       `json:"start"`
	Moves []games.Move `json:"moves"`
	// Positions is how many of the positions on the way, from the last back,
	// belong to the stretch.
	Positions int `json:"positions"`
}

// stretchHeap has the stretch of highest rank on top.
type stretchHeap []Stretch

func (h stretchHeap) Len() int           { return len(h) }
func (h stretchHeap) Less(i, j int) bool { return h[i].rank > h[j].rank }
func (h stretchHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *stretchHeap) Push(x any)        { *h = append(*h, x.(Stretch)) }

func (h *stretchHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// DrawStretches draws stretches evenly from all the records, until they hold
// the wanted number of positions or there are no more. Its memory depends on
// that number, and not on the size of the files.
func DrawStretches(records iter.Seq2[games.Record, error], wanted int, seed uint64) ([]Stretch, error) {
	var kept stretchHeap
	total, number := 0, uint32(0)
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		// A game gives the positions in which a move was played.
		count := max(1, len(record.Moves))
		for first := 0; first < count; first += stretchPlies {
			rank := openings.Scramble(openings.Scramble(seed) ^ uint64(number)<<24 ^ uint64(first))
			if total >= wanted && rank > kept[0].rank {
				continue
			}
			positions := min(stretchPlies, count-first)
			heap.Push(&kept,
				Stretch{number, rank, record.Start.String(), slices.Clone(record.Moves[:first+positions-1]), positions})
			for total += positions; total-kept[0].Positions >= wanted; {
				total -= heap.Pop(&kept).(Stretch).Positions
			}
		}
		number++
	}
	slices.SortFunc(kept, func(a, b Stretch) int { return cmp.Compare(a.rank, b.rank) })
	return kept, nil
}

// Batches groups stretches into units of work, so that a file of single
// positions does not make a unit of each.
func Batches(stretches []Stretch) (batches [][]Stretch) {
	first, positions := 0, 0
	for i, s := range stretches {
		if positions += s.Positions; positions >= stretchPlies || i == len(stretches)-1 {
			batches = append(batches, stretches[first:i+1])
			first, positions = i+1, 0
		}
	}
	return batches
}
