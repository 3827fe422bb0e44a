package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// describe fills in what a node's frame takes from its parent and the table.
func (t *thread) describe(f *frame, status games.Status, stored entry) {
	f.InCheck, f.extension = status.InCheck, 0
	f.Previous, f.PreviousHistory = f.parent.move, f.parent.moveHistory
	f.TableMove, f.TableScore, f.TableBound = stored.move, stored.score, stored.bound
	if !t.auditing {
		f.child.killers = [2]games.Move{}
	}
}

// describeRoot is describe and setStaticEval for the root, which looks for no mate in one.
func (t *thread) describeRoot(stored entry) *frame {
	f := t.frame(0)
	t.describe(f, t.position.Status(), stored)
	t.locateCorrections(f)
	if stored.eval == noEval && !f.InCheck {
		stored.eval = t.evaluate()
	}
	t.setStaticEval(f, stored.eval)
	return f
}

// setStaticEval sets a node's static evaluation, and whether it is improving.
func (t *thread) setStaticEval(f *frame, eval games.Score) {
	if f.InCheck {
		f.rawEval, f.Eval, f.Improving = noEval, noEval, false
		return
	}
	earlier := f.parent.parent
	f.rawEval, f.Eval = eval, t.correct(f, eval)
	f.Improving = f.Eval > earlier.Eval || earlier.InCheck
}

func (t *thread) store(key uint64, ply int, e entry) {
	if t.params.Table && !t.auditing {
		t.table.store(key, ply, e, &t.params)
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
