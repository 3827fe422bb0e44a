package othello

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// discCount is how every game of Othello ends.
const discCount games.Ending = "disc-count"

// state is small, so Make pushes a new one and Unmake only pops it.
type state struct {
	// own is the side to move's discs, and drops is where it may play.
	own, enemy, drops bitboard
	side              games.Side
	status            games.Status
}

func newState(own, enemy bitboard, side games.Side) state {
	s := state{own: own, enemy: enemy, drops: drops(own, enemy), side: side}
	s.status.Key = mix(mix(uint64(own)) + mix(^uint64(enemy))*3 + uint64(side))
	if s.drops == 0 && drops(enemy, own) == 0 {
		switch lead := own.count() - enemy.count(); {
		case lead > 0:
			s.status.Verdict = games.Won
		case lead < 0:
			s.status.Verdict = games.Lost
		default:
			s.status.Verdict = games.Drawn
		}
	}
	return s
}

// mix is the finaliser of SplitMix64. A move may turn many discs, so hashing
// the board anew is cheaper than keeping a Zobrist key.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (s *state) mustPass() bool { return s.drops == 0 && s.status.Verdict == games.Open }

// position implements games.Position and games.Mailbox. It is no
// games.NullMover, because in Othello passing is often better than moving.
type position struct {
	state
	history []state
	board   [64]games.Piece
}

func newPosition(own, enemy bitboard, side games.Side) games.Position {
	return (&position{state: newState(own, enemy, side)}).Clone()
}

func (p *position) Side() games.Side { return p.side }

func (p *position) Status() games.Status { return p.status }

func (p *position) Moves(stages games.Stage, list []games.Move) []games.Move {
	if stages&games.Quiet != 0 && p.mustPass() {
		list = append(list, games.Pass)
	}
	if stages&games.Drops != 0 {
		for rest := uint64(p.drops); rest != 0; rest &= rest - 1 {
			list = append(list, games.NewDrop(games.Square(bits.TrailingZeros64(rest)), disc))
		}
	}
	return list
}

func (p *position) Legal(m games.Move) bool {
	if m == games.Pass {
		return p.mustPass()
	}
	return m == games.NewDrop(m.To(), disc) && p.drops>>m.To()&1 != 0
}

func (p *position) Make(m games.Move) games.Status {
	p.history = append(p.history, p.state)
	own, enemy := p.own, p.enemy
	if m != games.Pass {
		drop := bitboard(1) << m.To()
		turned := flips(own, enemy, drop)
		own, enemy = own|drop|turned, enemy&^turned
	}
	p.state = newState(enemy, own, p.side.Other())
	return p.status
}

func (p *position) Unmake() {
	last := len(p.history) - 1
	p.state, p.history = p.history[last], p.history[:last]
}

func (p *position) Outcome() games.Outcome {
	switch p.status.Verdict {
	case games.Won:
		return games.Outcome{Result: games.WinFor(p.side), Ending: discCount}
	case games.Lost:
		return games.Outcome{Result: games.WinFor(p.side.Other()), Ending: discCount}
	case games.Drawn:
		return games.Outcome{Result: games.Draw, Ending: discCount}
	}
	return games.Outcome{}
}

// Clone leaves room for a whole search, so that Make never allocates.
func (p *position) Clone() games.Position {
	history := make([]state, 0, len(p.history)+games.MaxPly)
	return &position{state: p.state, history: append(history, p.history...)}
}

func (p *position) Board() []games.Piece {
	clear(p.board[:])
	for rest := uint64(p.own | p.enemy); rest != 0; rest &= rest - 1 {
		square := bits.TrailingZeros64(rest)
		p.board[square] = games.NewPiece(p.side^games.Side(p.enemy>>square&1), disc)
	}
	return p.board[:]
}
