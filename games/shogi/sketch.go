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
	upTo  [classSlots]bitboard
	twice bitboard
	// files holds what lances and rooks attack along their files.
	files bitboard
}

func (p *position) control(side games.Side, c *control) {
	ours, occupied := p.pieces(side), p.occupied()
	all, twice := p.set(pawnSet).and(ours).advance(side), bitboard{}
	add := func(squares bitboard) { all, twice = all.or(squares), twice.or(all.and(squares)) }
	c.upTo[pawnClass] = all
	for b := p.set(lanceSet).and(ours); b.any(); b = b.rest() {
		from := b.first()
		squares := fileAttacks(from, occupied).and(reach(p.board[from], from))
		c.files = c.files.or(squares)
		add(squares)
	}
	for b := p.set(knightSet).and(ours); b.any(); b = b.rest() {
		from := b.first()
		add(reach(p.board[from], from))
	}
	c.upTo[lightClass] = all
	for b := p.set(silverSet).or(p.set(goldSet)).and(ours); b.any(); b = b.rest() {
		from := b.first()
		add(reach(p.board[from], from))
	}
	c.upTo[generalClass] = all
	for b := p.set(diagonalSet).and(ours); b.any(); b = b.rest() {
		add(bishopAttacks(b.first(), occupied))
	}
	for b := p.set(straightSet).and(ours); b.any(); b = b.rest() {
		c.files = c.files.or(fileAttacks(b.first(), occupied))
		add(rookAttacks(b.first(), occupied))
	}
	for b := p.set(ringSet).and(ours); b.any(); b = b.rest() {
		from := b.first()
		// A horse's or a dragon's slides already hold half of its ring.
		add(ring(from).without(reach(games.Piece(demote(p.board[from].Kind())), from)))
	}
	c.upTo[kingClass], c.twice = all, twice
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Sketch implements games.Sketcher. It overlooks discovered checks, and threats
// to pawns.
func (p *position) Sketch(moves []games.Move, sketches []games.Sketch) {
	us, them := p.side&1, p.side&1^1
	var own, enemy control
	p.control(us, &own)
	p.control(them, &enemy)
	occupied, attacked, enemyKing := p.occupied(), enemy.upTo[kingClass], only(p.king(them))
	targets := p.pieces(them).without(p.set(pawnSet))
	prey, majors := targets.without(enemyKing), p.set(diagonalSet).or(p.set(straightSet)).and(targets)
	loose := prey.without(attacked)
	dearer := [classSlots]bitboard{
		pawnClass: prey, lightClass: prey.without(p.set(lanceSet)).without(p.set(knightSet)), generalClass: majors,
	}
	peril := func(s, cheaper, defended bitboard) uint8 {
		return flag(attacked.meets(s))<<flag(!defended.meets(s)) | 3*flag(cheaper.meets(s))
	}
	// A piece attacks its own destination, unless it is dropped. A pawn may be
	// backed up from behind.
	backed := own.files.and(p.set(pawnSet)).and(p.pieces(us)).advance(us)
	support := [2]bitboard{own.twice.or(backed), own.upTo[kingClass]}

	for i, m := range moves {
		kind, from, to := m.Piece(), only(m.From()), m.To()
		piece, class := games.NewPiece(us, kind), classOfKind[kind]%classSlots
		hit := reach(piece, to).and(targets)
		if uint32(slidingKinds)>>kind&uint32(flag(hit.any())) != 0 {
			hit = hit.and(attacks(piece, to, occupied.without(from)))
		}
		cheaper, victims := enemy.upTo[(class-1)%classSlots], hit.and(dearer[class].or(loose))
		threat := max(flag(victims.any())+flag(hit.meets(dearer[class])), 3*flag(victims.rest().any()))
		sketches[i] = games.NewSketch(peril(only(to), cheaper, support[flag(m.IsDrop())&1]), peril(from, cheaper, support[1]),
			flag(hit.meets(enemyKing)), threat)
	}
}
