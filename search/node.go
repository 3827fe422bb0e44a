package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// describe fills in what a node's frame takes from its parent and the table.
func (t *thread) describe(ply int, status games.Status, stored entry) {
	f, parent := t.frame(ply), t.frame(ply-1)
	f.View, f.Side, f.InCheck = &t.view, t.position.Side(), status.InCheck
	f.Previous, f.PreviousHistory = parent.move, parent.moveHistory
	f.extension = 0
	f.TableMove, f.TableScore, f.TableBound = stored.move, stored.score, stored.bound
	if !t.auditing {
		t.frame(ply + 1).killers = [2]games.Move{}
	}
}

// setStaticEval sets a node's static evaluation, and whether it is improving.
func (t *thread) setStaticEval(ply int, stored entry) {
	f, earlier := t.frame(ply), t.frame(ply-2)
	switch {
	case f.InCheck:
		f.Eval, f.Improving = noEval, false
		return
	case stored.eval != noEval:
		f.Eval = stored.eval
	default:
		f.Eval = t.evaluate()
	}
	f.Improving = earlier.InCheck || f.Eval > earlier.Eval
}

// findsMate asks the game for a mate in one, and makes it the node's line. Such a
// node is never stored, so one with a stored evaluation need not ask again.
func (t *thread) findsMate(f *frame, status games.Status) bool {
	if t.mateFinder == nil || status.InCheck || !t.params.MateProbe {
		return false
	}
	m := t.mateFinder.MateInOne()
	if m == games.NoMove {
		return false
	}
	f.pv[0], f.pvSize = m, 1
	return true
}

func (t *thread) probe(key uint64, ply int) entry {
	if !t.params.Table {
		return entry{eval: noEval}
	}
	return t.table.probe(key, ply)
}

func (t *thread) store(key uint64, ply int, e entry) {
	if t.params.Table && !t.auditing {
		t.table.store(key, ply, e, t.params)
	}
}

// boundOf says what a node's best score proves, given the move that raised alpha.
func boundOf(best, beta games.Score, raised games.Move) pruning.Bound {
	switch {
	case best >= beta:
		return pruning.Lower
	case raised != games.NoMove:
		return pruning.Exact
	}
	return pruning.Upper
}
