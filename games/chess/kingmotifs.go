package chess

// appendPressure appends the four motifs that a side always has.
func (f *front) appendPressure(list []uint16) []uint16 {
	own, foe, ours, theirs, k := f.own, f.foe, f.ours, f.theirs, f.kingSquare(f.us)
	ring, zone := kingAttacks(k), kingZones[f.us&1][k]
	// A king or a queen is a poor defender.
	weak := foe.all &^ own.twice & (^own.all | ring | own.queens)
	danger := min(count(zone&foe.all)+count(zone&foe.twice), 9)*4 + min(count(ring&weak), 3)

	safe := (^own.all | weak&foe.twice) &^ theirs
	diagonal, orthogonal := bishopAttacks(k, ours|theirs)&safe, rookAttacks(k, ours|theirs)&safe
	checks := presence(foe.knights&knightAttacks(k)&safe) | presence(foe.bishops&diagonal)<<1 |
		presence(foe.rooks&orthogonal)<<2 | presence(foe.queens&(diagonal|orthogonal))<<3
	flights := min(count(ring&^(ours|foe.all)), 4)

	room := ^(ours | foe.pawns)
	mobility := count(own.knights&room) + count(own.bishops&room) + count(own.rooks&room) + count(own.queens&room)/2
	return append(list, f.motif(dangerMotifs+danger), f.motif(checkMotifs+checks*5+flights),
		f.motif(forkMotifs+f.forks()), f.motif(mobilityMotifs+min(mobility/2, 31)))
}

// appendKing appends a side's rights to castle or, once few enemies are left, its king's way to the pawns.
func (f *front) appendKing(list []uint16) []uint16 {
	k := f.kingSquare(f.us)
	if rooks := f.castling & f.ours; rooks != 0 {
		return append(list, f.motif(castlingMotifs+presence(rooks&(bit(k)-1))+2*presence(rooks&-bit(k))))
	}
	if count(f.officers(f.us^1)) > 2 {
		return list
	}
	near := &vicinities[k&63]
	steps := func(to bitboard) int {
		return 4 - presence(near[0]&to) - presence(near[1]&to) - presence(near[2]&to) - presence(near[3]&to)
	}
	pawns := f.kinds[pawn]
	return append(list, f.motif(approachMotifs+steps(f.ours&pawns)*5+steps(f.theirs&pawns&^f.foe.pawns)))
}
