package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// auditIndex is how much later than the first every quiet move counts in an audit
// of their order, so that all are reduced alike.
const auditIndex = 3

// generateQuiet orders quiet moves and drops, by a model or else by history. The
// first of them will have the given index.
func (t *thread) generateQuiet(f *frame, index int) {
	p := &f.picker
	if !f.InCheck {
		t.history.prefetchLast(f)
	}
	moves := p.generate(t.position, games.Quiet|games.Drops)
	if t.orderRecorder != nil && !t.auditing && t.orderRecorder.Draws(&f.Node) {
		t.auditOrder(f, index, moves)
	}
	if p.modelled = t.ordering != nil && !f.InCheck; p.modelled {
		t.ordering.Score(&f.Node, t.describeQuiets(f, moves), p.keys[:])
		return
	}
	t.history.rank(f, moves, p.keys[:])
	if t.sketcher != nil && !f.InCheck {
		t.addTactics(f, moves, p.keys[:])
	}
}

func (t *thread) describeQuiets(f *frame, moves []games.Move) *ordering.Quiets {
	t.quiets.Moves = moves
	t.history.recall(f, moves, t.quiets.History[:])
	return &t.quiets
}

// rank gives the moves their keys by history. Like recall, it is apart so that its loop has all the registers.
func (h *history) rank(f *frame, moves []games.Move, keys []int32) {
	butterfly := &h.butterfly[f.Side&1]
	last, before := h.rows(f)
	keys, _, _, _ = keys[:len(moves)], last[0], before[0], butterfly[0] // These checks spare the loop its own.
	for i, m := range moves {
		target := h.target(m)
		keys[i] = (int32(butterfly[fromTo(m)])+int32(last[target])+int32(before[target]))<<indexBits | int32(i)
	}
}

// recall looks up the moves' histories.
func (h *history) recall(f *frame, moves []games.Move, past [][4]int16) {
	butterfly := &h.butterfly[f.Side&1]
	last, before := h.rows(f)
	past, _, _, _ = past[:len(moves)], last[0], before[0], butterfly[0]
	for i, m := range moves {
		past[i][0] = butterfly[fromTo(m)]
		target := h.target(m)
		past[i][1] = last[target]
		past[i][2] = before[target]
	}
}

// auditOrder searches every quiet move that is still to come, only for its label.
func (t *thread) auditOrder(f *frame, index int, moves []games.Move) {
	raises := make(map[games.Move]bool, len(moves))
	for _, m := range moves {
		if !f.picker.yielded(m) {
			raises[m] = t.trial(f, &pruning.Candidate{Move: m, Index: index + auditIndex})
		}
	}
	if !t.stopped {
		t.orderRecorder.Record(&f.Node, t.describeQuiets(f, moves), raises)
	}
}
