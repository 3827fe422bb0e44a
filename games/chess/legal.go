package chess

import "github.com/sentei/sentei/games"

// Legal implements games.Position.
func (p *position) Legal(m games.Move) bool {
	if m == games.NoMove {
		return false
	}
	if m.Tag() == castlingTag {
		return m == p.castleTo(destination(m))
	}
	return m == p.legalMove(origin(m), destination(m), m.Promoted())
}

// legalMove returns the legal move between two squares, castling aside, or NoMove.
func (p *position) legalMove(from, to square, promoted kind) move {
	us := p.turn & 1
	ours, occupied := p.sides[us], p.occupied()
	if ours&bit(from) == 0 || ours&bit(to) != 0 {
		return games.NoMove
	}
	piece, captured := p.kindAt(from), p.kindAt(to)
	if piece == pawn && bit(to)&backRanks != 0 {
		if promoted < knight || promoted > queen {
			return games.NoMove
		}
	} else if promoted != 0 {
		return games.NoMove
	}
	m := newMove(from, to, piece, captured, promoted)

	switch {
	case piece == pawn && captured == 0:
		step := advance(us, bit(from))
		switch {
		case step == bit(to):
		case advance(us, step&^occupied&(rank3<<(24*us))) == bit(to):
			m = m.WithTag(doubleStepTag)
		case to != 0 && to == square(p.enPassant) && p.enPassantCaptors(to)&bit(from) != 0:
			return newMove(from, to, pawn, pawn, 0).WithTag(enPassantTag)
		default:
			return games.NoMove
		}
	case reach[us][piece][from&63]&bit(to) == 0 || between[from&63][to&63]&occupied != 0:
		return games.NoMove
	case piece == king:
		if p.attackers(to, occupied^bit(from))&^ours != 0 {
			return games.NoMove
		}
		return m
	}

	k := p.kingSquare(us)
	if p.remedies(k)&bit(to) == 0 || p.pinned&bit(from) != 0 && beam[k][from&63]&bit(to) == 0 {
		return games.NoMove
	}
	return m
}
