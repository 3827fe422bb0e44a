package shogi

import (
	"math/bits"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// networkEvaluator adds a network's score to that of the tables. A side's view has
// an input for its king's square, for each other piece by its offset from that
// king, and for each piece in either hand. It is turned so that the side plays up
// the board with its king on the right.
type networkEvaluator struct {
	evaluator
	network *evalnet.Network
	*views
	// sums holds the hidden sums along the current line, by ply. Each is valid
	// for the position with its key.
	sums [frameCount]evalnet.Sums
	keys [frameCount]uint64
}

// Offsets beyond these count as equal, which leaves fewer weights to learn.
const (
	mostAhead, mostBehind = 6, 2
	mostInward, mostOut   = 5, 3
	cellCount             = (mostAhead + mostBehind + 1) * (mostInward + mostOut + 1)
	// heldInputs is the most pieces of a kind in hand that a view tells apart.
	heldInputs = 6

	piecesAt   = evalnet.FirstInput
	heldAt     = piecesAt + 2*(int(kindCount)-1)*cellCount
	inputCount = heldAt + 2*int(gold)*heldInputs
)

// views finds inputs without a branch.
type views struct {
	// cells is indexed by the viewer, its king's square and a piece's square.
	cells [2][squareSlots][squareSlots]uint8
	// pieces holds the input of a piece's first cell, by viewer.
	pieces [2][pieceSlots]uint16
	// held is indexed by whether the viewer's opponent holds the piece, its kind
	// and which of that kind it is, from 1.
	held [2][king][handCounts]uint16
}

var viewTables = sync.OnceValue(func() *views {
	v := new(views)
	for viewer := range games.Side(2) {
		for home := range games.Square(squareCount) {
			for s := range games.Square(squareCount) {
				v.cells[viewer][home][s] = cell(seenBy(viewer, home), seenBy(viewer, s))
			}
		}
		for kind := pawn; kind < kindCount; kind++ {
			for enemy := range games.Side(2) {
				first := piecesAt + (int(enemy)*(int(kindCount)-1)+int(kind)-1)*cellCount
				v.pieces[viewer][games.NewPiece(viewer^enemy, kind)] = uint16(first)
			}
		}
	}
	for enemy := range v.held {
		for kind := pawn; kind <= gold; kind++ {
			for n := range heldInputs {
				v.held[enemy][kind][n+1] = uint16(heldAt + (enemy*int(gold)+int(kind)-1)*heldInputs + n)
			}
		}
	}
	return v
})

// cell numbers a square by its offset from Sente's king. The king itself, whose
// offset says nothing, has the number of its square.
func cell(home, s games.Square) uint8 {
	inward := fileOf(s) - fileOf(home)
	if fileOf(home) > boardSide/2 {
		inward = -inward
	}
	if s == home {
		return uint8(min(fileOf(s), boardSide-1-fileOf(s))*boardSide + rankOf(s))
	}
	ahead := min(max(rankOf(home)-rankOf(s), -mostBehind), mostAhead)
	return uint8((ahead+mostBehind)*(mostInward+mostOut+1) + min(max(inward, -mostOut), mostInward) + mostOut)
}

// usesNetwork leaves a composed position that lacks a king to the tables.
func (p *position) usesNetwork() bool {
	return p.kings[sente] != games.NoSquare && p.kings[gote] != games.NoSquare
}

// InputCount implements evalnet.Evaluator.
func (*evaluator) InputCount() int { return inputCount }

// Inputs implements evalnet.Evaluator.
func (*evaluator) Inputs(current games.Position, viewer games.Side, list []uint16) []uint16 {
	if p := current.(*position); p.usesNetwork() {
		return viewTables().view(p, viewer, list)
	}
	return list
}

func (v *views) view(p *position, viewer games.Side, list []uint16) []uint16 {
	cells, pieces := &v.cells[viewer&1][p.king(viewer)&127], &v.pieces[viewer&1]
	for half := range p.words {
		for word := p.words[half][senteSet] | p.words[half][goteSet]; word != 0; word &= word - 1 {
			s := (half*lowSquares + bits.TrailingZeros64(word)) & 127
			list = append(list, pieces[p.board[s]&63]+uint16(cells[s]))
		}
	}
	for holder, held := range p.now.hands {
		for held != 0 {
			kind := games.Kind(bits.TrailingZeros64(uint64(held)) >> 3)
			list = append(list, v.held[holder^int(viewer&1)][kind&7][held.count(kind)%handCounts])
			held -= handOf(kind)
		}
	}
	return append(list, evalnet.Always)
}

// Evaluate implements games.Evaluator.
func (e *networkEvaluator) Evaluate(current games.Position) games.Score {
	p := current.(*position)
	score := e.score(p)
	if p.usesNetwork() {
		score += e.network.Score(e.hidden(p), int(p.side))
	}
	return min(max(score, -games.MaxEval), games.MaxEval)
}

// hidden returns the sums for p, from those of the nearest ancestor that has them.
// A king's move shifts every input of its own side's view, which is then recounted.
func (e *networkEvaluator) hidden(p *position) *evalnet.Sums {
	top := uint(p.ply)
	// moved has a bit for each side whose king has moved since ply.
	ply, moved := top, 0
	for ; e.keys[ply%frameCount] != p.states[ply].status().Key; ply-- {
		if p.states[ply].move.Piece() == king {
			moved |= 1 << (p.side&1 ^ games.Side(top-ply+1)&1)
		}
		if ply == 0 || top-ply == maxCatchUp || moved == 3 {
			ply, moved = top, 3
			break
		}
	}
	for ; ply < top; ply++ {
		after := &p.states[ply+1]
		var change evalnet.Change
		e.describe(&change, p, p.side&1^games.Side(top-ply)&1, after)
		e.network.Step(&e.sums[(ply+1)%frameCount], &e.sums[ply%frameCount], &change)
		// With a king's move on the way, only one view of this frame is right.
		e.keys[(ply+1)%frameCount] = after.status().Key ^ uint64(moved)
	}
	sums, recounted := &e.sums[top%frameCount], moved != 0
	for ; moved != 0; moved &= moved - 1 {
		var room [maxSets*40 + 1]uint16
		viewer := games.Side(moved&1 ^ 1)
		e.network.Sum(&sums[viewer], e.view(p, viewer, room[:0]))
	}
	e.keys[top%frameCount] = p.now.status().Key
	// With the parent's sums, the other moves from there need no recount.
	if recounted && top > 0 && p.now.move.Piece() != king {
		var change evalnet.Change
		e.describe(&change, p, p.side^1, p.now)
		e.network.StepBack(&e.sums[(top-1)%frameCount], sums, &change)
		e.keys[(top-1)%frameCount] = p.states[top-1].status().Key
	}
	return sums
}

// describe fills in the change that led to a state, with the kings where p has them.
func (v *views) describe(change *evalnet.Change, p *position, mover games.Side, after *state) {
	m, held := after.move, after.hands[mover&1]
	if m == games.NoMove {
		return
	}
	for viewer := range games.Side(2) {
		c, cells, pieces := &change[viewer], &v.cells[viewer][p.kings[viewer]&127], &v.pieces[viewer]
		hand, target := &v.held[(mover^viewer)&1], uint16(cells[m.To()])
		c[0] = pieces[games.NewPiece(mover, landed(m))&63] + target
		if m.IsDrop() {
			c[2] = hand[demote(m.Piece())][(held.count(m.Piece())+1)%handCounts]
			continue
		}
		c[2] = pieces[games.NewPiece(mover, m.Piece())&63] + uint16(cells[m.From()])
		if captured := m.Captured(); captured != 0 {
			c[1] = hand[demote(captured)][held.count(captured)%handCounts]
			c[3] = pieces[games.NewPiece(mover.Other(), captured)&63] + target
		}
	}
}
