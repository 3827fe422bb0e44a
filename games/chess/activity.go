package chess

// coverage is what one side's pieces attack.
type coverage struct {
	pawns, knights, bishops, rooks, queens, all bitboard
	// danger sums the attacks on the squares around the enemy king.
	danger int
}

// outpostRanks are the fourth to sixth, by side.
var outpostRanks = [2]bitboard{0x0000ffffff000000, 0x000000ffffff0000}

// activity returns a side's own score for the mobility and posts of its pieces,
// and fills in what they attack.
func (e *evaluator) activity(p *position, us side, cover *coverage) (score pair) {
	us &= 1
	ours, occupied := p.sides[us], p.occupied()
	ownPawns, enemyPawns := ours&p.kinds[pawn], p.kinds[pawn]&^ours
	enemyPawnCover := pawnCover(us^1, enemyPawns)
	room := ^(ownPawns | ours&p.kinds[king] | enemyPawnCover)
	zone := kingAttacks(p.kingSquare(us ^ 1))
	zone |= advance(us^1, zone&^homeRank(us))
	var knights, bishops, rooks, queens bitboard

	for b := ours & p.kinds[knight]; b != 0; b &= b - 1 {
		attacks := knightAttacks(first(b))
		knights |= attacks
		score += e.term(us, &e.mobility[knight][count(attacks&room)&31], 1)
	}
	// Sliders see through the friends that move along the same lines.
	for b := ours & p.kinds[bishop]; b != 0; b &= b - 1 {
		attacks := bishopAttacks(first(b), occupied&^(ours&p.kinds[queen]))
		bishops |= attacks
		colour := darkSquares
		if b&-b&darkSquares == 0 {
			colour = ^darkSquares
		}
		score += e.term(us, &e.mobility[bishop][count(attacks&room)&31], 1) +
			e.term(us, &e.bishopPawn, count(ownPawns&colour)-3)
	}
	for b := ours & p.kinds[rook]; b != 0; b &= b - 1 {
		s := first(b)
		attacks := rookAttacks(s, occupied&^(ours&p.orthogonalSliders()))
		rooks |= attacks
		score += e.term(us, &e.mobility[rook][count(attacks&room)&31], 1)
		if file := fileOf(s); file&p.kinds[pawn] == 0 {
			score += e.term(us, &e.openFile, 1)
		} else if file&ownPawns == 0 {
			score += e.term(us, &e.halfOpenFile, 1)
		}
	}
	for b := ours & p.kinds[queen]; b != 0; b &= b - 1 {
		attacks := bishopAttacks(first(b), occupied) | rookAttacks(first(b), occupied)
		queens |= attacks
		score += e.term(us, &e.mobility[queen][count(attacks&room)&31], 1)
	}

	pawns := pawnCover(us, ownPawns)
	if own := ours & p.kinds[bishop]; own&darkSquares != 0 && own&^darkSquares != 0 {
		score += e.term(us, &e.bishopPair, 1)
	}
	if posted := ours & p.kinds[knight] & pawns & outpostRanks[us]; posted != 0 {
		contested := fillDown(enemyPawnCover)
		if us == black {
			contested = fillUp(enemyPawnCover)
		}
		score += e.term(us, &e.outpost, count(posted&^contested))
	}
	cover.pawns, cover.knights, cover.bishops, cover.rooks, cover.queens = pawns, knights, bishops, rooks, queens
	cover.all = pawns | knights | bishops | rooks | queens | kingAttacks(first(ours&p.kinds[king]))
	cover.danger = e.zoneAttack[knight]*count(knights&zone) + e.zoneAttack[bishop]*count(bishops&zone) +
		e.zoneAttack[rook]*count(rooks&zone) + e.zoneAttack[queen]*count(queens&zone)
	return score
}

// pressure returns a side's own score for its threats to pieces and to the king.
func (e *evaluator) pressure(p *position, us side, cover *[2]coverage) pair {
	us &= 1
	own, defended := &cover[us], cover[us^1].all
	targets := p.sides[us^1] &^ p.kinds[king]
	outranked := (own.knights|own.bishops)&p.orthogonalSliders() | own.rooks&p.kinds[queen]
	score := e.term(us, &e.pawnThreat, count(own.pawns&targets&^p.kinds[pawn])) +
		e.term(us, &e.officerThreat, count(outranked&targets)) +
		e.term(us, &e.hanging, count(own.all&targets&^defended))
	if own.queens == 0 {
		// Without a queen an attack seldom mates.
		return score + both(min(own.danger*own.danger/(4*dangerScale), e.maxDanger), 0)
	}

	k, safe := p.kingSquare(us^1), ^(defended | p.sides[us])
	diagonal, orthogonal := bishopAttacks(k, p.occupied())&safe, rookAttacks(k, p.occupied())&safe
	danger := own.danger +
		e.safeCheck[knight]*presence(own.knights&knightAttacks(k)&safe) +
		e.safeCheck[bishop]*presence(own.bishops&diagonal) +
		e.safeCheck[rook]*presence(own.rooks&orthogonal) +
		e.safeCheck[queen]*presence(own.queens&(diagonal|orthogonal))
	return score + both(min(danger*danger/dangerScale, e.maxDanger), danger/2)
}

// dangerScale turns the square of a king's danger into centipawns.
const dangerScale = 16

// presence is 1 for a set with members, and 0 for the empty set.
func presence(b bitboard) int { return int((b | -b) >> 63) }
