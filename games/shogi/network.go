package shogi

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// networkEvaluator scores by a network, with the tables or alone. A side's view has
// an input for each piece on the board and for each piece in either hand. It is
// turned so that the side plays up the board with its king on the right.
type networkEvaluator struct {
	evaluator
	stack  evalnet.Stack
	motifs []uint16
}

// Offsets beyond these count as equal, which leaves as many cells as there are squares.
const (
	mostAhead, mostBehind = 6, 2
	mostInward, mostOut   = 5, 3
)

// kingRegions is indexed by a king's steps from its own back rank, and from the nearer edge.
var kingRegions = [boardSide][boardSide/2 + 1]int{
	{0, 1, 4, 6, 7}, {2, 3, 5, 6, 7}, {8, 9, 10, 11, 11}, {12, 12, 12, 13, 13}, {14, 14, 14, 14, 14},
	{14, 14, 14, 14, 14}, {15, 15, 15, 15, 15}, {15, 15, 15, 15, 15}, {15, 15, 15, 15, 15},
}

// Layout implements evalnet.Evaluator.
func (*evaluator) Layout(shape evalnet.Shape) *evalnet.Layout {
	g := evalnet.Geometry{
		Worth: boardValue[:kindCount], HandWorth: make([]games.Score, king), Held: make([]int, king),
		Squares: squareCount, FewestPieces: 25, MostPieces: 40, Motifs: 2 * sideMotifs,
		Cell: func(viewer games.Side, home, s games.Square) uint8 {
			return cell(seenBy(viewer, home), seenBy(viewer, s), shape.Absolute)
		},
		Region: func(viewer games.Side, home games.Square) int {
			s := games.Square(cell(seenBy(viewer, home), seenBy(viewer, home), true))
			return kingRegions[boardSide-1-rankOf(s)][fileOf(s)]
		},
	}
	for kind := pawn; kind <= gold; kind++ {
		// A composed position may have more of a kind than a set.
		g.HandWorth[kind], g.Held[kind] = handValue(kind), min(shape.Held, max(fullSet[kind], 6))
	}
	return evalnet.NewLayout(shape, g)
}

// cell numbers a square as Sente's king sees it: by its place, or else by its offset from that king.
// The king itself, whose offset says nothing, always has its place.
func cell(home, s games.Square, absolute bool) uint8 {
	file, homeFile := fileOf(s), fileOf(home)
	if homeFile > boardSide/2 {
		file, homeFile = boardSide-1-file, boardSide-1-homeFile
	}
	if absolute || s == home {
		return uint8(file*boardSide + rankOf(s))
	}
	ahead := min(max(rankOf(home)-rankOf(s), -mostBehind), mostAhead)
	inward := min(max(file-homeFile, -mostOut), mostInward)
	return uint8((ahead+mostBehind)*(mostInward+mostOut+1) + inward + mostOut)
}

// halfSet is where a network that learned from full sets plays no better than the tables, and scores wildly.
const halfSet = 20

// usesNetwork leaves to the tables a composed position that lacks a king, or half of the pieces.
func (p *position) usesNetwork() bool {
	return p.kings[sente] != games.NoSquare && p.kings[gote] != games.NoSquare &&
		p.occupied().count()+(p.now.hands[sente]+p.now.hands[gote]).total() > halfSet
}

// Placement implements evalnet.Evaluator.
func (*evaluator) Placement(current games.Position) (evalnet.Placement, bool) {
	p := current.(*position)
	hands := [2]uint64{uint64(p.now.hands[sente]), uint64(p.now.hands[gote])}
	return evalnet.Placement{Board: p.board[:(squareCount+7)&^7], Hands: hands, Kings: p.kings}, p.usesNetwork()
}

// Motifs implements evalnet.Evaluator.
func (*evaluator) Motifs(current games.Position, list []uint16) []uint16 {
	return current.(*position).appendMotifs(list)
}

// Evaluate implements games.Evaluator.
func (e *networkEvaluator) Evaluate(current games.Position) (score games.Score) {
	p := current.(*position)
	used := p.usesNetwork()
	if used {
		score = e.output(p)
		if s := &e.stack; s.Motifs > 0 {
			e.motifs = p.appendMotifs(e.motifs[:0])
			score += s.MotifGain(uint(p.ply), e.motifs, p.occupied().count(), p.side)
		}
	}
	if !used || !e.stack.Alone() {
		score += e.score(p)
	}
	return min(max(score, -games.MaxEval), games.MaxEval)
}

// output returns the network's score without motifs, from the sums of the nearest ancestor that has them.
func (e *networkEvaluator) output(p *position) (score games.Score) {
	s, top, pieces := &e.stack, uint(p.ply), p.occupied().count()
	var change evalnet.Change
	// Mostly the parent has its sums.
	if top > 0 && p.now.move.Piece() != king && s.Keys[(top-1)%evalnet.Frames] == p.keyAt(top-1) {
		s.Keys[top%evalnet.Frames] = p.now.status().Key
		e.describe(&change, p, p.now, p.side^1)
		return s.Step(top, &change, pieces, p.side)
	}
	// stale has a bit for each view that the moves since ply do not carry over.
	ply, stale := top, 0
	for ; s.Keys[ply%evalnet.Frames] != p.keyAt(ply); ply-- {
		if stale |= e.upsets(p, ply); ply == 0 || top-ply == maxCatchUp || stale == 3 {
			ply, stale = top, 3
			break
		}
	}
	stepped := ply < top
	for ply < top {
		ply++
		e.describe(&change, p, &p.states[ply], p.moverTo(ply))
		score = s.Step(ply, &change, pieces, p.side)
		s.Keys[ply%evalnet.Frames] = p.keyAt(ply) ^ uint64(stale)
	}
	if stale != 0 {
		placement, _ := e.Placement(p)
		s.Refresh(top, &placement, stale)
		s.Keys[top%evalnet.Frames] = p.keyAt(top)
		// With the parent's sums, the other moves from there need no refresh.
		if top > 0 && e.upsets(p, top) == 0 {
			e.describe(&change, p, p.now, p.side^1)
			s.StepBack(top, &change)
			s.Keys[(top-1)%evalnet.Frames] = p.keyAt(top - 1)
		}
	} else if stepped {
		return score
	}
	return s.Score(top, pieces, p.side)
}

func (p *position) keyAt(ply uint) uint64 { return p.states[ply].status().Key }

// moverTo returns the side whose move led to a ply.
func (p *position) moverTo(ply uint) games.Side { return (p.side ^ games.Side(uint(p.ply)-ply+1)) & 1 }

// upsets returns a bit for each view that the move to a ply does not carry over.
func (e *networkEvaluator) upsets(p *position, ply uint) int {
	if m := p.states[ply].move; m.Piece() == king && e.stack.Shifts(p.moverTo(ply), m) {
		return 1 << p.moverTo(ply)
	}
	return 0
}

// describe fills in the change of the move that led to a state, with the kings where p has them.
func (e *networkEvaluator) describe(change *evalnet.Change, p *position, after *state, mover games.Side) {
	l, m, held := e.stack.Layout, after.move, after.hands[mover&1]
	if *change = (evalnet.Change{}); m == games.NoMove {
		return
	}
	sentes, gotes := l.View(sente, p.kings[sente]), l.View(gote, p.kings[gote])
	onBoard := func(place int, piece games.Piece, s games.Square) {
		change[sente][place], change[gote][place] = l.Input(sente, sentes, piece, s), l.Input(gote, gotes, piece, s)
	}
	inHand := func(place int, kind games.Kind, n int) {
		change[sente][place], change[gote][place] = l.InHand(mover, sentes, kind, n), l.InHand(mover^1, gotes, kind, n)
	}
	onBoard(0, games.NewPiece(mover, landed(m)), m.To())
	if m.IsDrop() {
		inHand(2, m.Piece(), held.count(m.Piece())+1)
		return
	}
	onBoard(2, games.NewPiece(mover, m.Piece()), m.From())
	if captured := m.Captured(); captured != 0 {
		inHand(1, demote(captured), held.count(captured))
		onBoard(3, games.NewPiece(mover^1, captured), m.To())
	}
}
