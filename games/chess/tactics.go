package chess

import "github.com/sentei/sentei/games"

// GivesCheck implements games.Checker.
func (p *position) GivesCheck(m games.Move) bool {
	if m.Tag() >= enPassantTag {
		return p.specialGivesCheck(m)
	}
	us := p.turn & 1
	from, to := origin(m), destination(m)
	k := p.kingSquare(us ^ 1)
	occupied := p.occupied()&^bit(from) | bit(to)
	if reach[us^1][landing(m)][k]&bit(to) != 0 && between[k][to]&occupied == 0 {
		return true
	}
	return beam[k][from]&p.aimedAt(k) != 0 && p.slidersCheck(k, occupied)
}

// aimedAt returns the mover's sliders that would attack k on an empty board.
func (p *position) aimedAt(k square) bitboard {
	return p.sides[p.turn&1] & (diagonals(k)&p.diagonalSliders() | orthogonals(k)&p.orthogonalSliders())
}

// slidersCheck reports whether a slider that has not moved now attacks k.
func (p *position) slidersCheck(k square, occupied bitboard) bool {
	return (bishopAttacks(k, occupied)&p.diagonalSliders()|rookAttacks(k, occupied)&p.orthogonalSliders())&
		p.sides[p.turn&1]&occupied != 0
}

// specialGivesCheck is GivesCheck for the moves that clear two squares.
func (p *position) specialGivesCheck(m move) bool {
	us := p.turn & 1
	k, to := p.kingSquare(us^1), destination(m)
	diagonal, orthogonal := p.sides[us]&p.diagonalSliders(), p.sides[us]&p.orthogonalSliders()
	occupied := p.occupiedAfter(m)
	if m.Tag() == castlingTag {
		rookFrom, rookTo := castlingRook(p.castling, to)
		occupied = occupied&^bit(rookFrom) | bit(rookTo) | bit(to)
		orthogonal = orthogonal&^bit(rookFrom) | bit(rookTo)
	} else if pawnAttacks(us, to)&bit(k) != 0 {
		return true
	}
	return bishopAttacks(k, occupied)&diagonal|rookAttacks(k, occupied)&orthogonal != 0
}

// Inspect implements games.Inspector. The two slider lookups from the
// destination serve the check, the threat and the exchange alike.
func (p *position) Inspect(m games.Move) games.Traits {
	if m.Piece() == king {
		// A legal king move is never recaptured, and nothing is dearer than a king.
		return games.Traits{Exchange: worth[m.Captured()&7], Check: p.GivesCheck(m)}
	}
	us := p.turn & 1
	theirs := p.sides[us^1]
	to, landed := destination(m), landing(m)
	occupied := p.occupiedAfter(m)
	diagonal, orthogonal := bishopAttacks(to, occupied), rookAttacks(to, occupied)
	hit := reach[us][landed][to] & (diagonal | orthogonal | knightAttacks(to)) & theirs

	traits := games.Traits{Exchange: immediateGain(m)}
	dearer := &dearerThan[landed]
	traits.Threat = hit&((p.kinds[knight]|p.kinds[bishop])&dearer.minors|
		p.kinds[rook]&dearer.rooks|p.kinds[queen]&dearer.queens) != 0
	if m.Tag() == enPassantTag {
		traits.Check = p.specialGivesCheck(m)
	} else {
		k := p.kingSquare(us ^ 1)
		traits.Check = hit&bit(k) != 0 || beam[k][origin(m)]&p.aimedAt(k) != 0 && p.slidersCheck(k, occupied)
	}
	attackers := p.steppers(to) | diagonal&p.diagonalSliders() | orthogonal&p.orthogonalSliders()
	if attackers&theirs != 0 {
		traits.Exchange -= p.exchangeLoss(to, landed, attackers, occupied)
	}
	return traits
}

// dearerThan holds masks that select, without a branch, what a kind threatens.
var dearerThan = [8]struct{ minors, rooks, queens bitboard }{
	pawn:   {everySquare, everySquare, everySquare},
	knight: {0, everySquare, everySquare},
	bishop: {0, everySquare, everySquare},
	rook:   {0, 0, everySquare},
}

// Survey implements games.Inspector.
func (p *position) Survey() games.Survey {
	us := p.turn & 1
	ours, theirs, occupied := p.sides[us], p.sides[us^1], p.occupied()
	threatened := pawnCover(us^1, theirs&p.kinds[pawn]) & p.officers(us)
	// Looking outwards from the few heavy pieces is cheaper than from their foes.
	for b := ours & p.orthogonalSliders(); b != 0; b &= b - 1 {
		s := first(b)
		foes := knightAttacks(s)&p.kinds[knight] | bishopAttacks(s, occupied)&p.kinds[bishop]
		if p.kinds[queen]&bit(s) != 0 {
			foes |= rookAttacks(s, occupied) & p.kinds[rook]
		}
		if foes&theirs != 0 {
			threatened |= bit(s)
		}
	}
	return games.Survey{
		Threatened: games.SquareSet{threatened},
		OwnKing:    games.Square(p.kingSquare(us)),
		EnemyKing:  games.Square(p.kingSquare(us ^ 1)),
		Phase:      uint8((fullPhase - p.phase()) * games.Phases / (fullPhase + 1)),
	}
}
