package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// singularSlack is how much shallower than the node a table entry may be, and
// still vouch for its move.
const singularSlack = 3

// mayBeSingular reports whether the table's move is worth comparing with the rest.
func (t *thread) mayBeSingular(f *frame, stored entry) bool {
	p := &t.params
	return p.Singular && f.Depth >= p.SingularDepth && f.TableMove != games.NoMove && f.TableMove == stored.move &&
		stored.bound&pruning.Lower != 0 && int(stored.depth) >= f.Depth-singularSlack &&
		!isDecided(stored.score) && f.ply < 2*t.rootDepth
}

// searchSingular searches the other moves at half depth, against a little less
// than the table's score, and sets by how much the table's move is extended. It
// returns a score of beta or more if another move cuts off too.
func (t *thread) searchSingular(f *frame, key uint64, stored entry, beta games.Score) games.Score {
	p := &t.params
	depth, alpha, pv := f.Depth, f.Alpha, f.PV
	target := stored.score - p.SingularMargin*depth/10
	f.Depth, f.Alpha, f.PV = max(1, (depth-1)/2), target-1, false
	others := t.searchMoves(f, key, target, f.TableMove)
	f.Depth, f.Alpha, f.PV = depth, alpha, pv

	switch {
	case others < target-p.SingularDouble && !pv && f.ply < t.rootDepth:
		f.extension = 2
	case others < target:
		f.extension = 1
	case target >= beta && !pv:
		return target
	case stored.score >= beta || f.Cut:
		f.extension = -1
	}
	return -games.Infinity
}
