package chess

// Motifs are inputs that say what the pieces do to each other, which a network would need far more
// games to work out from their squares. Each side has a set of them, the mover's first. These are where
// each group starts in a set. Stored networks depend on them.
const (
	// An attacked piece has one for its kind, its least attacker and how often it is attacked and defended.
	siegeMotifs = 0
	// It has another for its kind and square, and for whether it stands to be lost.
	targetMotifs = siegeMotifs + 5*32
	// A passed pawn has one for its square, and for whether its next is barred.
	passerMotifs = targetMotifs + 5*2*64
	// A piece that alone shields the king, or the queen from a lesser slider, has one for its side and kind.
	pinMotifs = passerMotifs + 2*64
	// Each side has one for the attacks near its king, one for the safe checks against it and its flights,
	// one for the forks that it faces, and one for the squares that its pieces reach.
	dangerMotifs   = pinMotifs + 2*2*8
	checkMotifs    = dangerMotifs + 10*4
	forkMotifs     = checkMotifs + 16*5
	mobilityMotifs = forkMotifs + 3*3*2
	sideMotifs     = mobilityMotifs + 32
)

// mostMotifs leaves room for three on every square, and for the pins and the rest.
const mostMotifs = 4 * 64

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

// appendMotifs appends the position's motifs.
func (p *position) appendMotifs(list []uint16) []uint16 {
	us := p.turn & 1
	var own, foe reaches
	p.findReaches(us, &own)
	p.findReaches(us^1, &foe)
	list = p.appendAttacked(list, &own, &foe)
	list = p.appendPassers(list, &own, &foe)
	list = p.appendPins(list, 0, us)
	list = p.appendPins(list, sideMotifs, us^1)
	list = p.appendPressure(list, 0, us, &own, &foe)
	return p.appendPressure(list, sideMotifs, us^1, &foe, &own)
}

// turning returns what turns a square as the mover's view does.
func (p *position) turning() square { return turned(p.turn, p.kingSquare(p.turn), 0) }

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

// appendPassers takes the reaches of the mover and of its foe.
func (p *position) appendPassers(list []uint16, own, foe *reaches) []uint16 {
	us, whites, blacks := p.turn&1, p.pieces(white, pawn), p.pieces(black, pawn)
	passed := whites&^fillDown((blacks|sideways(blacks))>>8) | blacks&^fillUp((whites|sideways(whites))<<8)
	ours, theirs, turning := p.sides[us], p.sides[us^1], p.turning()
	barred := ours&advance(us^1, p.occupied()|foe.all&^own.all) | theirs&advance(us, p.occupied()|own.all&^foe.all)
	for ; passed != 0; passed &= passed - 1 {
		s := first(passed)
		list = append(list, uint16(theirs>>s&1*sideMotifs+passerMotifs+barred>>s&1*64+uint64(s^turning)))
	}
	return list
}

// appendPins appends the shields of a side's king, and of its queen if it has just one.
func (p *position) appendPins(list []uint16, set uint16, us side) []uint16 {
	ours, theirs, occupied := p.sides[us&1], p.sides[us&1^1], p.occupied()
	shields := func(target square, snipers bitboard, group uint16) {
		for snipers &= theirs; snipers != 0; snipers &= snipers - 1 {
			if shield := between[target&63][first(snipers)] & occupied; shield != 0 && !several(shield) {
				list = append(list, group+uint16(8*presence(shield&ours))+uint16(p.kindAt(first(shield))))
			}
		}
	}
	k := p.kingSquare(us)
	shields(k, diagonals(k)&p.diagonalSliders()|orthogonals(k)&p.orthogonalSliders(), set+pinMotifs)
	if q, found := p.loneQueen(us); found {
		shields(q, diagonals(q)&p.kinds[bishop]|orthogonals(q)&p.kinds[rook], set+pinMotifs+2*8)
	}
	return list
}

// loneQueen finds none among several, since a choice would depend on how the board is turned.
func (p *position) loneQueen(us side) (s square, found bool) {
	queens := p.pieces(us, queen)
	return first(queens), queens != 0 && !several(queens)
}

// appendPressure appends the four motifs that a side always has.
func (p *position) appendPressure(list []uint16, set uint16, us side, own, foe *reaches) []uint16 {
	ours, theirs, k := p.sides[us&1], p.sides[us&1^1], p.kingSquare(us)
	ring, zone := kingAttacks(k), kingZones[us&1][k]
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
	return append(list, set+dangerMotifs+uint16(danger), set+checkMotifs+uint16(checks*5+flights),
		set+forkMotifs+uint16(p.forks(us, own, foe)), set+mobilityMotifs+uint16(min(mobility/2, 31)))
}

// forks numbers what a side's foe can attack with one safe move: up to two pieces by pawns, up to
// two at once by a knight, and the queen by a slider.
func (p *position) forks(us side, own, foe *reaches) int {
	ours, theirs := p.sides[us&1], p.sides[us&1^1]
	empty := ^(ours | theirs)
	pushes := advance(us^1, theirs&p.kinds[pawn]) & empty
	pushes |= advance(us^1, pushes&(rank3<<(24*(us&1^1)))) & empty
	pushes &= (^own.all | foe.all) &^ (own.pawns | backRanks)
	byPawns := min(count(pawnCover(us^1, pushes)&p.officers(us)), 2)

	var once, twice bitboard
	for b := ours & (p.orthogonalSliders() | p.kinds[king] | p.kinds[bishop]&^own.all); b != 0; b &= b - 1 {
		once, twice = once|knightAttacks(first(b)), twice|once&knightAttacks(first(b))
	}
	leaps := foe.knights &^ (theirs | own.all)
	forks := (byPawns*3 + presence(once&leaps) + presence(twice&leaps)) * 2

	if q, found := p.loneQueen(us); found {
		posts := bishopAttacks(q, ^empty)&foe.bishops | rookAttacks(q, ^empty)&foe.rooks
		forks += presence(posts & foe.twice &^ (own.twice | own.pawns | theirs))
	}
	return forks
}
