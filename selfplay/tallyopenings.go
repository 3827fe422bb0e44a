package selfplay

import (
	"slices"

	"github.com/sentei/sentei/internal/stats"
)

// longestOpening is the most plies that are taken for an opening without a mark.
const longestOpening = 40

// line holds the keys of the positions at which a game's opening may have ended:
// the last of the book, or where no move is marked, those from the start on.
type line struct {
	keys   []uint64
	marked bool
	// parts means that a pair's games differ after the last of the keys.
	parts bool
}

// sharedWith returns the part that two games of a pair have in common.
func (l line) sharedWith(other line) line {
	n := 1
	for n < min(len(l.keys), len(other.keys)) && l.keys[n] == other.keys[n] {
		n++
	}
	return line{slices.Clone(l.keys[:n]), l.marked, n < min(len(l.keys), len(other.keys))}
}

// talliedPair is what is kept of a pair, or of a game at a handicap, until its opening is known.
type talliedPair struct {
	line
	points int
}

// clustersOf groups pairs by opening. Without marks, the book is taken to be as
// long as the least that the games of any pair have in common.
func clustersOf(pairs []talliedPair, singles bool, isInitial func(key uint64) bool) (clusters stats.Clusters) {
	clusters.Singles = singles
	length := 0
	for _, p := range pairs {
		if p.parts && (length == 0 || len(p.keys) < length) {
			length = len(p.keys)
		}
	}
	opening := func(p talliedPair) uint64 { return p.keys[min(max(length, 1), len(p.keys))-1] }
	// Players without a book may well begin every game with the same moves.
	bookless := !slices.ContainsFunc(pairs, func(p talliedPair) bool {
		return p.marked || !isInitial(p.keys[0]) || opening(p) != opening(pairs[0])
	})
	for _, p := range pairs {
		if bookless {
			clusters.Add(stats.NoOpening, p.points)
		} else {
			clusters.Add(opening(p), p.points)
		}
	}
	return clusters
}
