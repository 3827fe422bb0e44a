package shogi

import "github.com/sentei/sentei/games"

// The classes of piece, by rising value.
const (
	pawnClass = iota + 1
	lightClass
	generalClass
	majorClass
	kingClass
	classSlots = 8
)

var classOfKind = [games.MaxKinds]uint8{
	pawn: pawnClass, lance: lightClass, knight: lightClass, silver: generalClass, gold: generalClass,
	tokin: generalClass, promotedLance: generalClass, promotedKnight: generalClass, promotedSilver: generalClass,
	bishop: majorClass, rook: majorClass, horse: majorClass, dragon: majorClass, king: kingClass,
}

// control is what one side attacks.
type control struct {
	// upTo is indexed by class, and holds the attacks of that class and all below it.
	upTo [classSlots]bitboard
	// twice holds what two pieces attack, and twiceWithoutKing what two other than the king do.
	twice, twiceWithoutKing bitboard
	// files holds what lances and rooks attack along their files.
	files bitboard
	// The slides of horses and dragons count as those of bishops and rooks.
	knights, generals, bishops, rooks bitboard
}

// control fills in c, which is zero.
func (p *position) control(side games.Side, c *control) {
	ours, occupied := p.pieces(side), p.occupied()
	all, twice := p.set(pawnSet).and(ours).advance(side), bitboard{}
	add := func(squares bitboard) { all, twice = all.or(squares), twice.or(all.and(squares)) }
	addTo := func(set *bitboard, squares bitboard) {
		*set = set.or(squares)
		add(squares)
	}
	c.upTo[pawnClass] = all
	for b := p.set(lanceSet).and(ours); b.any(); b = b.rest() {
		addTo(&c.files, lanceAttacks(side, b.first(), occupied))
	}
	for b := p.set(knightSet).and(ours); b.any(); b = b.rest() {
		from := b.first()
		addTo(&c.knights, reach(p.board[from], from))
	}
	c.upTo[lightClass] = all
	for b := p.set(silverSet).or(p.set(goldSet)).and(ours); b.any(); b = b.rest() {
		from := b.first()
		addTo(&c.generals, reach(p.board[from], from))
	}
	c.upTo[generalClass] = all
	for b := p.set(diagonalSet).and(ours); b.any(); b = b.rest() {
		addTo(&c.bishops, bishopAttacks(b.first(), occupied))
	}
	for b := p.set(straightSet).and(ours); b.any(); b = b.rest() {
		from := b.first()
		squares := rookAttacks(from, occupied)
		c.files = c.files.or(squares.and(crossings[from].column))
		addTo(&c.rooks, squares)
	}
	for b := p.set(ringSet).and(ours).without(only(p.king(side))); b.any(); b = b.rest() {
		from := b.first()
		// A horse's or a dragon's slides already hold half of its ring.
		add(ring(from).without(reach(games.Piece(demote(p.board[from].Kind())), from)))
	}
	c.upTo[majorClass], c.twiceWithoutKing = all, twice
	add(ring(p.king(side)))
	c.upTo[kingClass], c.twice = all, twice
}
