package chess

// appendAttacked takes the reaches of the mover and of its foe.
func (p *position) appendAttacked(list []uint16, own, foe *reaches) []uint16 {
	ours, theirs := p.sides[p.turn&1], p.sides[p.turn&1^1]
	// Each set holds what a piece's enemies, or its friends, do to it.
	byPawn := ours&foe.pawns | theirs&own.pawns
	byMinor := ours&(foe.knights|foe.bishops) | theirs&(own.knights|own.bishops) | byPawn
	byRook := ours&foe.rooks | theirs&own.rooks | byMinor
	doubly := ours&foe.twice | theirs&own.twice
	defended, backed := ours&own.all|theirs&foe.all, ours&own.twice|theirs&foe.twice
	losing := ^defended | byPawn&^p.kinds[pawn] | byMinor&p.kinds[rook] | byRook&p.kinds[queen]
	// With byMinor, this bit tells the four classes of least attacker apart.
	odd, turning := byPawn^byMinor^byRook, p.turning()
	for b := (ours&foe.all | theirs&own.all) &^ p.kinds[king]; b != 0; b &= b - 1 {
		s := first(b)
		set, k := theirs>>s&1*sideMotifs, uint64(p.kindAt(s)-pawn)
		siege := byMinor>>s&1<<4 | odd>>s&1<<3 | doubly>>s&1<<2 | backed>>s&1<<1 | defended>>s&1
		list = append(list, uint16(set+siegeMotifs+k*32+siege),
			uint16(set+targetMotifs+(k*2+losing>>s&1)*64+uint64(s^turning)))
	}
	return list
}

// appendThreats appends what a side stands to lose, if anything, and where that can go.
func (f *front) appendThreats(list []uint16) []uint16 {
	own, foe, kinds := f.own, f.foe, &f.kinds
	byMinor := foe.pawns | foe.knights | foe.bishops
	losing := f.ours & foe.all &^ kinds[king] & (^own.all | foe.twice&^(own.twice|own.pawns) |
		foe.pawns&^kinds[pawn] | byMinor&kinds[rook] | (byMinor|foe.rooks)&kinds[queen])
	if losing == 0 {
		return list
	}
	upToTwo := func(b bitboard) int { return presence(losing&b) + presence(losing&b&(losing&b-1)) }
	threats := (upToTwo(kinds[pawn])*3+upToTwo(kinds[knight]|kinds[bishop]))*3 + upToTwo(kinds[rook])
	list = append(list, f.motif(threatMotifs+threats*2+presence(losing&kinds[queen])))
	lesser := [4]bitboard{foe.pawns, foe.pawns, byMinor, byMinor | foe.rooks}
	for b := losing &^ kinds[pawn]; b != 0; b &= b - 1 {
		s := first(b)
		k := f.kindAt(s)
		// The piece itself is one of those that cover where it goes.
		escapes := officerAttacks(k, s, f.occupied()) &^ (f.ours | foe.all&^own.twice | lesser[(k-knight)&3])
		list = append(list, f.motif(escapeMotifs+int(k-knight)*4+min(count(escapes), 3)))
	}
	return list
}

// appendPins appends the shields of a side's king, and of its queen if it has just one.
func (f *front) appendPins(list []uint16) []uint16 {
	ours, theirs, occupied := f.ours, f.theirs, f.occupied()
	shields := func(target square, snipers bitboard, group int) {
		for snipers &= theirs; snipers != 0; snipers &= snipers - 1 {
			if shield := between[target&63][first(snipers)] & occupied; shield != 0 && !several(shield) {
				list = append(list, f.motif(group+8*presence(shield&ours)+int(f.kindAt(first(shield)))))
			}
		}
	}
	k := f.kingSquare(f.us)
	shields(k, diagonals(k)&f.diagonalSliders()|orthogonals(k)&f.orthogonalSliders(), pinMotifs)
	if q, found := f.loneQueen(f.us); found {
		shields(q, diagonals(q)&f.kinds[bishop]|orthogonals(q)&f.kinds[rook], pinMotifs+2*8)
	}
	return list
}

// loneQueen finds none among several, since a choice would depend on how the board is turned.
func (p *position) loneQueen(us side) (s square, found bool) {
	queens := p.pieces(us, queen)
	return first(queens), queens != 0 && !several(queens)
}

// forks numbers what a side's foe can attack with one safe move: up to two pieces by pawns, up to
// two at once by a knight, and the queen by a slider.
func (f *front) forks() int {
	us, own, foe, ours, theirs := f.us, f.own, f.foe, f.ours, f.theirs
	empty := ^(ours | theirs)
	pushes := advance(us^1, theirs&f.kinds[pawn]) & empty
	pushes |= advance(us^1, pushes&(rank3<<(24*(us&1^1)))) & empty
	pushes &= (^own.all | foe.all) &^ (own.pawns | backRanks)
	byPawns := min(count(pawnCover(us^1, pushes)&f.officers(us)), 2)

	var once, twice bitboard
	for b := ours & (f.orthogonalSliders() | f.kinds[king] | f.kinds[bishop]&^own.all); b != 0; b &= b - 1 {
		once, twice = once|knightAttacks(first(b)), twice|once&knightAttacks(first(b))
	}
	leaps := foe.knights &^ (theirs | own.all)
	forks := (byPawns*3 + presence(once&leaps) + presence(twice&leaps)) * 2

	if q, found := f.loneQueen(us); found {
		posts := bishopAttacks(q, ^empty)&foe.bishops | rookAttacks(q, ^empty)&foe.rooks
		forks += presence(posts & foe.twice &^ (own.twice | own.pawns | theirs))
	}
	return forks
}
