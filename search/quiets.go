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
func (t *thread) generateQuiet(ply, index int) {
	f := t.frame(ply)
	p := &f.picker
	moves := p.generate(t.position, games.Quiet|games.Drops)
	if t.orderRecorder != nil && !t.auditing && t.orderRecorder.Draws(&f.Node) {
		t.auditOrder(ply, index, moves)
	}
	if p.modelled = t.ordering != nil && !f.InCheck; p.modelled {
		t.ordering.Score(&f.Node, t.describeQuiets(ply, moves), p.keys[:])
		return
	}
	h, side := &t.history, f.Side
	last, before := t.continuations(ply)
	for i, m := range moves {
		target := h.targets[pieceTo(m)]
		score := int(*h.quietEntry(side, m)) + int(last[target]) + int(before[target])
		p.keys[i] = int32(score<<indexBits | i)
	}
}

// continuations returns the mover's histories after the last two moves.
func (t *thread) continuations(ply int) (last, before []int16) {
	offset, count := t.history.target(t.frame(ply).Side, games.NoMove), t.history.targetCount
	return t.frame(ply - 1).continuation[offset:][:count], t.frame(ply - 2).continuation[offset:][:count]
}

func (t *thread) describeQuiets(ply int, moves []games.Move) *ordering.Quiets {
	last, before := t.continuations(ply)
	t.quiets.Moves = moves
	t.history.recall(t.frame(ply).Side, last, before, moves, t.quiets.History[:])
	return &t.quiets
}

// recall looks up the moves' histories. It is apart so that its loop has all the registers.
func (h *history) recall(side games.Side, last, before []int16, moves []games.Move, past [][4]int16) {
	butterfly := &h.butterfly[side&1]
	before, past = before[:len(last)], past[:len(moves)]
	for i, m := range moves {
		target := h.targets[pieceTo(m)]
		past[i][0], past[i][1], past[i][2] = butterfly[fromTo(m)], last[target], before[target]
	}
}

// auditOrder searches every quiet move that is still to come, only for its label.
func (t *thread) auditOrder(ply, index int, moves []games.Move) {
	f := t.frame(ply)
	raises := make(map[games.Move]bool, len(moves))
	for _, m := range moves {
		if !f.picker.yielded(m) {
			raises[m] = t.trial(&pruning.Candidate{Move: m, Index: index + auditIndex}, ply)
		}
	}
	if !t.stopped {
		t.orderRecorder.Record(&f.Node, t.describeQuiets(ply, moves), raises)
	}
}
