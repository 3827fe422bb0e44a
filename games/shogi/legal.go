package shogi

import "github.com/sentei/sentei/games"

// fault is the rule that a move breaks.
type fault uint8

const (
	noFault fault = iota
	noSuchPiece
	notInHand
	squareTaken
	outOfReach
	cannotPromote
	deadPiece
	twoPawns
	pawnDropMate
	kingExposed
)

func (f fault) String() string {
	return [...]string{
		noFault:       "it is legal",
		noSuchPiece:   "the mover has no such piece there",
		notInHand:     "the piece is not in hand",
		squareTaken:   "the square is occupied",
		outOfReach:    "the piece cannot get there",
		cannotPromote: "the piece cannot promote",
		deadPiece:     "the piece could never move again",
		twoPawns:      "the file already has a pawn",
		pawnDropMate:  "a dropped pawn may not mate",
		kingExposed:   "the king would be in check",
	}[f]
}

// Legal implements games.Position.
func (p *position) Legal(m games.Move) bool { return p.faultOf(m) == noFault }

func (p *position) faultOf(m games.Move) fault {
	if m.IsDrop() {
		return p.dropFault(m)
	}
	us, from, to, kind := p.side, m.From(), m.To(), m.Piece()
	piece, occupied := games.NewPiece(us, kind), p.occupied()
	switch {
	case kind == 0 || p.board[from] != piece || m.Tag() != 0:
		return noSuchPiece
	case !reach(piece, from).has(to) || between(from, to).meets(occupied):
		return outOfReach
	case p.pieces(us).has(to) || p.board[to].Kind() != m.Captured():
		return squareTaken
	}
	if promoted := m.Promoted(); promoted == 0 {
		if farRanks(us, deadRanks[kind]).has(to) {
			return deadPiece
		}
	} else if !canPromote(kind) || promoted != kind+promotion || !zone(us).meets(only(from).or(only(to))) {
		return cannotPromote
	}
	if kind == king {
		if anySees(p.aimedAt(us.Other(), to), to, occupied.without(only(from))) {
			return kingExposed
		}
	} else if p.uncovers(us, from, to) || p.now.checkers.any() && !p.answers().has(to) {
		return kingExposed
	}
	return noFault
}

func (p *position) dropFault(m games.Move) fault {
	us, to, kind := p.side, m.To(), m.Piece()
	switch {
	case kind > gold || m != games.NewDrop(to, kind) || !p.now.hands[us&1].has(kind):
		return notInHand
	case to >= squareCount || p.board[to] != 0:
		return squareTaken
	case farRanks(us, deadRanks[kind]).has(to):
		return deadPiece
	case p.now.checkers.any() && !p.answers().has(to):
		return kingExposed
	case kind != pawn:
		return noFault
	case crossings[to].column.and(p.set(pawnSet)).meets(p.pieces(us)):
		return twoPawns
	case reach(games.NewPiece(us, pawn), to).has(p.king(us.Other())) && p.contactCheckMates(games.NoSquare, to, pawn):
		return pawnDropMate
	}
	return noFault
}
