package chess

import "github.com/sentei/sentei/games"

// control is what one side attacks.
type control struct {
	// upTo is indexed by kind, and holds the attacks of that kind and all before it.
	upTo  [8]bitboard
	twice bitboard
	// files holds what rooks and queens attack along their files.
	files bitboard
}

func (p *position) control(us side, c *control) {
	ours, occupied := p.sides[us&1], p.occupied()
	ahead := advance(us, ours&p.kinds[pawn])
	all, twice := sideways(ahead), ahead&^fileA>>1&(ahead&^fileH<<1)
	add := func(attacks bitboard) { all, twice = all|attacks, twice|all&attacks }
	straight := func(s square) bitboard {
		attacks := rookAttacks(s, occupied)
		c.files |= attacks & fileOf(s)
		return attacks
	}
	c.upTo[pawn] = all
	for b := ours & p.kinds[knight]; b != 0; b &= b - 1 {
		add(knightAttacks(first(b)))
	}
	for b := ours & p.kinds[bishop]; b != 0; b &= b - 1 {
		add(bishopAttacks(first(b), occupied))
	}
	c.upTo[bishop] = all
	for b := ours & p.kinds[rook]; b != 0; b &= b - 1 {
		add(straight(first(b)))
	}
	c.upTo[rook] = all
	for b := ours & p.kinds[queen]; b != 0; b &= b - 1 {
		add(bishopAttacks(first(b), occupied) | straight(first(b)))
	}
	add(kingAttacks(first(ours & p.kinds[king])))
	c.upTo[king], c.twice = all, twice
}

// dearestCheaper is the last kind that is worth less than each.
var dearestCheaper = [8]kind{knight: pawn, bishop: pawn, rook: bishop, queen: rook}

// Sketch implements games.Sketcher. It overlooks discovered checks.
func (p *position) Sketch(moves []games.Move, sketches []games.Sketch) {
	us := p.turn & 1
	var own, enemy control
	p.control(us, &own)
	p.control(us^1, &enemy)
	theirs, occupied, attacked := p.sides[us^1], p.occupied(), enemy.upTo[king]
	enemyKing, loose := theirs&p.kinds[king], theirs&^attacked&^p.kinds[king]
	heavy := theirs & p.orthogonalSliders()
	dearer := [8]bitboard{pawn: p.officers(us ^ 1), knight: heavy, bishop: heavy, rook: heavy & p.kinds[queen]}
	// A piece attacks its own destination, unless it is a pawn, which a rook may
	// back up from behind.
	backed := advance(us, own.files&p.pieces(us, pawn)) &^ occupied
	support := [2]bitboard{own.upTo[king] | backed | advance(us, backed), own.twice}
	peril := func(s square, cheaper, defended bitboard) uint8 {
		return uint8(attacked>>(s&63)&1<<(^defended>>(s&63)&1) | cheaper>>(s&63)&1*3)
	}

	for i, m := range moves {
		k, from, to := m.Piece()&7, origin(m), destination(m)
		hit := reach[us][k][to]
		if k >= bishop && k <= queen {
			hit &= bishopAttacks(to, occupied&^bit(from)) | rookAttacks(to, occupied&^bit(from))
		}
		cheaper, victims := enemy.upTo[dearestCheaper[k]&7], hit&(dearer[k]|loose)
		threat := max(presence(victims)+presence(hit&dearer[k]), 3*presence(victims&(victims-1)))
		sketches[i] = games.NewSketch(peril(to, cheaper, support[min(k-pawn, 1)&1]), peril(from, cheaper, own.upTo[king]),
			uint8(presence(hit&enemyKing)), uint8(threat))
	}
}
