package chess

import "github.com/sentei/sentei/games"

const (
	kingsideFile  = 6 // where the king ends up
	queensideFile = 2
)

// castlingRook returns where the rook comes from and goes to, when the king
// castles to kingTo under these rights.
func castlingRook(rights bitboard, kingTo square) (from, to square) {
	if kingTo&7 == kingsideFile {
		return last(rights & rankOf(kingTo)), kingTo - 1
	}
	return first(rights & rankOf(kingTo)), kingTo + 1
}

// castle returns the move that castles with a rook that has the right to, or
// NoMove if it is not legal now. The mover is not in check.
func (p *position) castle(kingFrom, rookFrom square, danger bitboard) move {
	kingTo, rookTo := kingFrom&56|queensideFile, kingFrom&56|queensideFile+1
	if rookFrom > kingFrom {
		kingTo, rookTo = kingFrom&56|kingsideFile, kingFrom&56|kingsideFile-1
	}
	others := p.occupied() &^ (bit(kingFrom) | bit(rookFrom))
	walk := between[kingFrom&63][kingTo&63] | bit(kingTo)
	if (walk|between[rookFrom&63][rookTo&63]|bit(rookTo))&others != 0 || walk&danger != 0 {
		return games.NoMove
	}
	// In Chess960 the rook may be all that hides an attacker on the rank.
	if snipers := p.sides[p.turn&1^1] & p.orthogonalSliders() & rankOf(kingTo); snipers != 0 &&
		rookAttacks(kingTo, others)&snipers != 0 {
		return games.NoMove
	}
	return newMove(kingFrom, kingTo, king, 0, 0).WithTag(castlingTag)
}

// castleWith is castle for any square, whether or not the mover is in check.
func (p *position) castleWith(rookFrom square) move {
	if p.checkers != 0 || p.castling&homeRank(p.turn)&bit(rookFrom) == 0 {
		return games.NoMove
	}
	return p.castle(p.kingSquare(p.turn), rookFrom, p.danger())
}

// castleTo returns the legal castling move that ends with the king on kingTo,
// or NoMove.
func (p *position) castleTo(kingTo square) move {
	rookFrom, _ := castlingRook(p.castling, kingTo)
	if m := p.castleWith(rookFrom); destination(m) == kingTo {
		return m
	}
	return games.NoMove
}

// needsChess960 reports whether any right, now or earlier in the game, belongs
// to a king or rook away from its standard square.
func (p *position) needsChess960() bool {
	rights := p.castling
	kings := [2]square{p.kingSquare(white), p.kingSquare(black)}
	mover, m := p.turn, p.previous
	for i := len(p.history) - 1; i >= 0; i-- {
		mover ^= 1
		if m.Piece() == king {
			kings[mover&1] = origin(m)
		}
		rights, m = p.history[i].castling, p.history[i].previous
	}
	return rights&^standardRights(kings) != 0
}

// standardRights returns the rights that standard chess allows to these kings.
func standardRights(kings [2]square) (rooks bitboard) {
	const e1 = 4
	for us := range side(2) {
		if relative(us, kings[us]) == e1 {
			rooks |= homeRank(us) & (fileA | fileH)
		}
	}
	return rooks
}
