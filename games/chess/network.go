package chess

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// networkEvaluator adds a network's score to that of the tables. A side's view has
// an input for each piece and square, turned so that the side plays up the board
// with its king on the queen's side.
type networkEvaluator struct {
	*evaluator
	network *evalnet.Network
	// frames holds the hidden sums along the current line, by ply. Each is valid
	// for the position with its key.
	frames [sumSlots]evalnet.Sums
	keys   [sumSlots]uint64
}

// fewestNetworkPieces leaves the simplest endings to the tables' own rules.
const fewestNetworkPieces = 6

func (p *position) usesNetwork() bool {
	return p.kinds[pawn] != 0 && count(p.occupied()) >= fewestNetworkPieces
}

// turning returns what a side's view flips in a square's number.
func (p *position) turning(viewer side) square {
	return 56*square(viewer&1) | p.kingSquare(viewer)>>2&1*7
}

// input returns the input of a piece, given whether the viewer's opponent owns it.
func input(enemy side, k kind, turned square) uint16 {
	if k == 0 {
		return evalnet.None
	}
	return evalnet.FirstInput + (uint16(enemy)*uint16(king)+uint16(k)-1)*64 + uint16(turned)
}

// InputCount implements evalnet.Evaluator.
func (*evaluator) InputCount() int { return evalnet.FirstInput + 2*int(king)*64 }

// Inputs implements evalnet.Evaluator.
func (*evaluator) Inputs(generic games.Position, viewer side, list []uint16) []uint16 {
	if p := generic.(*position); p.usesNetwork() {
		return p.view(viewer, list)
	}
	return list
}

func (p *position) view(viewer side, list []uint16) []uint16 {
	turning := p.turning(viewer)
	for b := p.occupied(); b != 0; b &= b - 1 {
		s := first(b)
		list = append(list, input(p.board[s&63].Side()^viewer, p.kindAt(s), s^turning))
	}
	return append(list, evalnet.Always)
}

// Evaluate implements games.Evaluator.
func (e *networkEvaluator) Evaluate(generic games.Position) games.Score {
	p := generic.(*position)
	score := e.blend(p, e.total(p)) * int(sign(p.turn))
	if p.usesNetwork() {
		score += e.network.Score(e.hidden(p), int(p.turn))
	}
	return max(-games.MaxEval, min(score, games.MaxEval))
}

// hidden returns the sums for p, from those of the nearest ancestor that has them.
func (e *networkEvaluator) hidden(p *position) *evalnet.Sums {
	top := uint(len(p.history))
	ply := top
	for ; e.keys[ply%sumSlots] != p.stateAt(ply).key; ply-- {
		if ply == 0 || top-ply == maxCatchUp || turns(p.stateAt(ply).previous) {
			return e.recount(p)
		}
	}
	for ; ply < top; ply++ {
		after, change := p.stateAt(ply+1), evalnet.Change{}
		p.describe(&change, p.turn^side(top-ply)&1, after.previous)
		e.network.Step(&e.frames[(ply+1)%sumSlots], &e.frames[ply%sumSlots], &change)
		e.keys[(ply+1)%sumSlots] = after.key
	}
	return &e.frames[top%sumSlots]
}

func (p *position) stateAt(ply uint) *state {
	if ply < uint(len(p.history)) {
		return &p.history[ply]
	}
	return &p.state
}

// turns reports whether a move needs a recount, as it may turn its side's view.
func turns(m move) bool {
	return m.Piece() == king && (m.Tag() == castlingTag || (origin(m)^destination(m))&4 != 0)
}

// describe fills in a move's change, with the views turned as p has them.
func (p *position) describe(change *evalnet.Change, mover side, m move) {
	if m == games.Pass {
		return
	}
	to, victim := destination(m), destination(m)
	if m.Tag() == enPassantTag {
		victim = enPassantVictim(to)
	}
	for viewer := range side(2) {
		c, enemy, turning := &change[viewer], mover^viewer, p.turning(viewer)
		c[0], c[2] = input(enemy, landing(m), to^turning), input(enemy, m.Piece(), origin(m)^turning)
		c[3] = input(enemy^1, m.Captured(), victim^turning)
	}
}

// recount adds up the sums for p. It works out the parent's too, so that the
// other moves from there need no recount.
func (e *networkEvaluator) recount(p *position) *evalnet.Sums {
	top := uint(len(p.history))
	sums := &e.frames[top%sumSlots]
	var room [64 + 1]uint16
	for viewer := range side(2) {
		e.network.Sum(&sums[viewer], p.view(viewer, room[:0]))
	}
	e.keys[top%sumSlots] = p.key
	if top > 0 && !turns(p.previous) {
		var change evalnet.Change
		p.describe(&change, p.turn^1, p.previous)
		e.network.StepBack(&e.frames[(top-1)%sumSlots], sums, &change)
		e.keys[(top-1)%sumSlots] = p.history[top-1].key
	}
	return sums
}
