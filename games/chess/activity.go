package chess

// coverage is what one side's pieces attack.
type coverage struct {
	pawns, knights, bishops, rooks, queens, all bitboard
	// danger sums the attacks on the squares around the enemy king.
	danger int
	// room is where the pieces' mobility counts, and score is its sum so far. They are
	// fields since the compiler would shuffle locals between too few registers.
	room  bitboard
	score pair
}

// outpostRanks are the fourth to sixth, by side.
var outpostRanks = [2]bitboard{0x0000ffffff000000, 0x000000ffffff0000}

// activity returns a side's own score for the mobility and posts of its pieces,
// and fills in what they attack.
func (e scorer[M]) activity(p *position, us side, pawns *pawnEntry, c *coverage) pair {
	ours, ownKing := &p.sides[us&1], p.kingSquare(us)
	c.pawns, c.room = pawns.covers[us&1], ^(pawns.pawns[us&1] | bit(ownKing) | pawns.covers[us&1^1])
	zone := kingZones[us&1^1][p.kingSquare(us^1)]
	if knights := *ours & p.kinds[knight]; knights != 0 {
		e.knights(us, knights, pawns.covers[us&1^1], c)
	}
	// Sliders see through the friends that move along the same lines.
	if bishops := *ours & p.kinds[bishop]; bishops != 0 {
		e.bishops(us, bishops, p.occupied()&^(*ours&p.kinds[queen]), *ours&p.kinds[pawn], c)
	}
	for b := *ours & p.kinds[rook]; b != 0; b &= b - 1 {
		attacks := rookAttacks(first(b), p.occupied()&^(*ours&p.orthogonalSliders()))
		c.rooks |= attacks
		if file := crossings[first(b)].file & p.kinds[pawn]; file == 0 {
			c.score += e.term(us, &e.openFile, 1)
		} else if file&*ours == 0 {
			c.score += e.term(us, &e.halfOpenFile, 1)
		}
		c.score += e.term(us, &e.mobility[rook][count(attacks&c.room)&31], 1)
	}
	for b := *ours & p.kinds[queen]; b != 0; b &= b - 1 {
		attacks := bishopAttacks(first(b), p.occupied()) | rookAttacks(first(b), p.occupied())
		c.queens |= attacks
		c.score += e.term(us, &e.mobility[queen][count(attacks&c.room)&31], 1)
	}
	officers := c.knights | c.bishops | c.rooks | c.queens
	c.all = c.pawns | officers | kingAttacks(ownKing)
	if officers&zone != 0 {
		c.danger = e.zoneAttack[knight]*count(c.knights&zone) + e.zoneAttack[bishop]*count(c.bishops&zone) +
			e.zoneAttack[rook]*count(c.rooks&zone) + e.zoneAttack[queen]*count(c.queens&zone)
	}
	return c.score
}

func (e scorer[M]) knights(us side, knights, enemyPawnCover bitboard, c *coverage) {
	if posted := knights & c.pawns & outpostRanks[us&1]; posted != 0 {
		contested := fillDown(enemyPawnCover)
		if us == black {
			contested = fillUp(enemyPawnCover)
		}
		c.score += e.term(us, &e.outpost, count(posted&^contested))
	}
	for ; knights != 0; knights &= knights - 1 {
		attacks := knightAttacks(first(knights))
		c.knights |= attacks
		c.score += e.term(us, &e.mobility[knight][count(attacks&c.room)&31], 1)
	}
}

func (e scorer[M]) bishops(us side, bishops, occupied, ownPawns bitboard, c *coverage) {
	if bishops&darkSquares != 0 && bishops&^darkSquares != 0 {
		c.score += e.term(us, &e.bishopPair, 1)
	}
	for ; bishops != 0; bishops &= bishops - 1 {
		s := first(bishops)
		attacks := bishopAttacks(s, occupied)
		c.bishops |= attacks
		c.score += e.term(us, &e.mobility[bishop][count(attacks&c.room)&31], 1) +
			e.term(us, &e.bishopPawn, count(ownPawns&colourOf(s))-3)
	}
}

// pressure returns a side's own score for its threats to pieces and to the king.
func (e scorer[M]) pressure(p *position, us side, cover *[2]coverage) pair {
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
