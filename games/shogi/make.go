package shogi

import "github.com/sentei/sentei/games"

// Make implements games.Position.
func (p *position) Make(m games.Move) games.Status {
	if p.ply+1 >= len(p.states) {
		p.reserve(p.ply + games.MaxPly)
	}
	p.advance(m)
	p.shift(p.side^1, m)
	us, to := p.side&1^1, m.To()
	piece := games.NewPiece(us, landed(m))
	p.board[m.From()], p.board[to] = 0, piece
	if m.Piece() == king {
		p.kings[us] = to
	}

	target := p.kings[us^1]
	if reach(piece, to).has(target) || ray(target, m.From()).meets(p.sliders(us)) {
		p.now.checkers = p.attackers(us, target, p.occupied())
	}
	if p.now.similar >= p.now.horizon {
		p.now.verdict = p.repetitionVerdict()
	}
	if inZone(p.side, p.king(p.side)) {
		p.judgeDeclaration()
	}
	if p.entering == tryRule || p.lastPly > 0 && p.PlyNumber() > p.lastPly {
		p.judgeSpecialRules()
	}
	return p.now.status()
}

// advance starts the state after a move, for which there is room, and leaves the board as it is.
func (p *position) advance(m games.Move) {
	boardKey := p.boardKeyAfter(m)
	before, after, change := p.now, &p.states[p.ply+1], handChangeOf(p.side, m)
	after.boardKey, after.handKey = boardKey, before.handKey+change.key
	after.hands[sente], after.hands[gote] = before.hands[sente], before.hands[gote]
	after.hands[p.side&1] += change.pieces
	after.checkers, after.move, after.horizon = bitboard{}, m, before.horizon
	after.verdict, after.declares = games.Open, false
	p.now, p.side = after, p.side^1
	p.ply++
	p.remember()
}

// shift makes a side's move in the sets, or takes it back. A drop's origin is in none.
func (p *position) shift(side games.Side, m games.Move) {
	to := only(m.To())
	both := to.or(only(m.From()))
	p.sets[senteSet+uint(side&1)].flip(both)
	p.toggle(m.Piece(), both)
	if m.Captured() != 0 {
		p.sets[goteSet-uint(side&1)].flip(to)
		p.toggle(m.Captured(), to)
	}
	if m.Promoted() != 0 {
		p.toggle(m.Piece(), to)
		p.toggle(m.Promoted(), to)
	}
}

// KeyAfter implements games.Forecaster.
func (p *position) KeyAfter(m games.Move) uint64 {
	return p.boardKeyAfter(m) + p.now.handKey + handChangeOf(p.side, m).key
}

// Unmake implements games.Position.
func (p *position) Unmake() {
	m := p.now.move
	p.retreat()
	us := p.side & 1
	// A drop's origin stays empty, and so does the destination of a move that took nothing.
	victim := games.NewPiece(us^1, m.Captured()) & -games.Piece(flag(m.Captured() != 0))
	p.board[m.From()], p.board[m.To()] = games.NewPiece(us, m.Piece())&^games.Piece(dropMask(m)), victim
	if m.Piece() == king {
		p.kings[us] = m.From()
	}
	p.shift(us, m)
}

// MakeNull implements games.NullMover. With pieces to drop, zugzwang is too
// rare to guard against.
func (p *position) MakeNull() (games.Status, bool) {
	if p.ply+1 >= len(p.states) {
		p.reserve(p.ply + games.MaxPly)
	}
	p.advance(games.NoMove)
	p.now.horizon = int32(p.ply)
	return p.now.status(), true
}

// KeyAfterNull implements games.NullForecaster.
func (p *position) KeyAfterNull() uint64 { return (p.now.boardKey ^ goteToMoveKey) + p.now.handKey }

// UnmakeNull implements games.NullMover.
func (p *position) UnmakeNull() { p.retreat() }

// retreat goes back to the previous state, and leaves the board as it is.
func (p *position) retreat() {
	*p.latest.slot(p.now) = p.now.similar
	p.ply--
	p.now, p.side = &p.states[p.ply], p.side.Other()
}
