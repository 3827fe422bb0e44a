package chess

// reaches is what one side attacks.
type reaches struct {
	pawns, knights, bishops, rooks, queens bitboard
	all, twice                             bitboard
}

func (p *position) findReaches(us side, r *reaches) {
	ours, occupied := p.sides[us&1], p.occupied()
	ahead := advance(us, ours&p.kinds[pawn])
	pawns, royal := sideways(ahead), kingAttacks(p.kingSquare(us))
	all, twice := pawns|royal, ahead&^fileA>>1&(ahead&^fileH<<1)|pawns&royal
	add := func(kind *bitboard, attacks bitboard) {
		*kind, all, twice = *kind|attacks, all|attacks, twice|all&attacks
	}
	for b := ours & p.kinds[knight]; b != 0; b &= b - 1 {
		add(&r.knights, knightAttacks(first(b)))
	}
	for b := ours & p.kinds[bishop]; b != 0; b &= b - 1 {
		add(&r.bishops, bishopAttacks(first(b), occupied))
	}
	for b := ours & p.kinds[rook]; b != 0; b &= b - 1 {
		add(&r.rooks, rookAttacks(first(b), occupied))
	}
	for b := ours & p.kinds[queen]; b != 0; b &= b - 1 {
		add(&r.queens, bishopAttacks(first(b), occupied)|rookAttacks(first(b), occupied))
	}
	r.pawns, r.all, r.twice = pawns, all, twice
}
