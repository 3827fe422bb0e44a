package chess

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// networkEvaluator scores by a network, with the tables or alone. A side's view has
// an input for each piece and square, turned so that the side plays up the board
// with its king on the queen's side.
type networkEvaluator struct {
	*evaluator
	stack  evalnet.Stack
	motifs []uint16
}

// fewestNetworkPieces leaves the simplest endings to the tables' own rules.
const fewestNetworkPieces = 6

func (p *position) usesNetwork() bool {
	return p.kinds[pawn] != 0 && count(p.occupied()) >= fewestNetworkPieces
}

// kingRegions is indexed by the rank and the file of a turned king, which mostly stays at home.
var kingRegions = [8][4]int{
	{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 8, 9, 9}, {10, 10, 11, 11}, {12, 12, 13, 13}, {14, 14, 14, 14},
	{15, 15, 15, 15}, {15, 15, 15, 15},
}

// turned returns a square as a side sees it while its king is at home.
func turned(viewer side, home, s square) square { return relative(viewer, s) ^ home>>2&1*7 }

// Layout implements evalnet.Evaluator.
func (*evaluator) Layout(shape evalnet.Shape) *evalnet.Layout {
	cell := func(viewer side, home, s games.Square) uint8 { return uint8(turned(viewer, square(home), square(s))) }
	return evalnet.NewLayout(shape, evalnet.Geometry{
		Worth: worth[:king+1], Squares: 64, Cell: cell, FewestPieces: fewestNetworkPieces, MostPieces: 32,
		Motifs: allMotifs,
		Region: func(viewer side, home games.Square) int {
			s := cell(viewer, home, home)
			return kingRegions[s/8][s%8]
		},
	})
}

// Placement implements evalnet.Evaluator.
func (*evaluator) Placement(generic games.Position) (evalnet.Placement, bool) {
	p := generic.(*position)
	kings := [2]games.Square{games.Square(p.kingSquare(white)), games.Square(p.kingSquare(black))}
	return evalnet.Placement{Board: p.board[:], Kings: kings}, p.usesNetwork()
}

// Motifs implements evalnet.Evaluator.
func (*evaluator) Motifs(generic games.Position, list []uint16) []uint16 {
	return generic.(*position).appendMotifs(list)
}

// Evaluate implements games.Evaluator.
func (e *networkEvaluator) Evaluate(generic games.Position) (score games.Score) {
	p := generic.(*position)
	used := p.usesNetwork()
	if used {
		score = e.output(p)
		if s := &e.stack; s.Motifs > 0 {
			e.motifs = p.appendMotifs(e.motifs[:0])
			score += s.MotifGain(uint(len(p.history)), e.motifs, count(p.occupied()), p.turn)
		}
	}
	if !used || !e.stack.Alone() {
		score += e.blend(p, e.total(p)) * int(sign(p.turn))
	}
	return max(-games.MaxEval, min(score, games.MaxEval))
}

// output returns the network's score without motifs, from the sums of the nearest ancestor that has them.
func (e *networkEvaluator) output(p *position) (score games.Score) {
	s, top, pieces := &e.stack, uint(len(p.history)), count(p.occupied())
	var change evalnet.Change
	// Mostly the parent has its sums.
	if top > 0 && p.previous.Piece() != king && s.Keys[(top-1)%evalnet.Frames] == p.history[top-1].key {
		s.Keys[top%evalnet.Frames] = p.key
		e.describe(&change, p, p.previous, p.turn^1)
		return s.Step(top, &change, pieces, p.turn)
	}
	// stale has a bit for each view that the moves since ply do not carry over.
	ply, stale := top, 0
	for ; s.Keys[ply%evalnet.Frames] != p.stateAt(ply).key; ply-- {
		if stale |= e.upsets(p, ply); ply == 0 || top-ply == maxCatchUp || stale == 3 {
			ply, stale = top, 3
			break
		}
	}
	stepped := ply < top
	for ply < top {
		ply++
		e.describe(&change, p, p.stateAt(ply).previous, p.moverTo(ply))
		score = s.Step(ply, &change, pieces, p.turn)
		s.Keys[ply%evalnet.Frames] = p.stateAt(ply).key ^ uint64(stale)
	}
	if stale != 0 {
		placement, _ := e.Placement(p)
		s.Refresh(top, &placement, stale)
		s.Keys[top%evalnet.Frames] = p.key
		// With the parent's sums, the other moves from there need no refresh.
		if top > 0 && e.upsets(p, top) == 0 {
			e.describe(&change, p, p.previous, p.turn^1)
			s.StepBack(top, &change)
			s.Keys[(top-1)%evalnet.Frames] = p.history[top-1].key
		}
	} else if stepped {
		return score
	}
	return s.Score(top, pieces, p.turn)
}

func (p *position) stateAt(ply uint) *state {
	if ply < uint(len(p.history)) {
		return &p.history[ply]
	}
	return &p.state
}

// moverTo returns the side whose move led to a ply.
func (p *position) moverTo(ply uint) side { return (p.turn ^ side(uint(len(p.history))-ply+1)) & 1 }

// upsets returns a bit for each view that the move to a ply does not carry over.
func (e *networkEvaluator) upsets(p *position, ply uint) int {
	switch m := p.stateAt(ply).previous; {
	case m.Piece() != king:
	case m.Tag() == castlingTag:
		return 3
	case e.stack.Shifts(p.moverTo(ply), m):
		return 1 << p.moverTo(ply)
	}
	return 0
}

// describe fills in the change of a move, with the kings where p has them.
func (e *networkEvaluator) describe(change *evalnet.Change, p *position, m move, mover side) {
	l := e.stack.Layout
	if *change = (evalnet.Change{}); m == games.Pass {
		return
	}
	whites, blacks := l.View(white, games.Square(p.kingSquare(white))), l.View(black, games.Square(p.kingSquare(black)))
	set := func(place int, piece games.Piece, s square) {
		change[white][place] = l.Input(white, whites, piece, games.Square(s))
		change[black][place] = l.Input(black, blacks, piece, games.Square(s))
	}
	set(0, games.NewPiece(mover, landing(m)), destination(m))
	set(2, games.NewPiece(mover, m.Piece()), origin(m))
	if m.Captured() != 0 {
		set(3, games.NewPiece(mover^1, m.Captured()), victimSquare(m))
	}
}
