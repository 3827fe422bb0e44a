package shogi

import "github.com/sentei/sentei/games"

// Motifs are inputs that say what the pieces do to each other, which a network would need far more
// games to work out from their squares. Each side has a set of them, the mover's first. These are where
// each group starts in a set. Stored networks depend on them.
const (
	// An attacked piece has one for its kind, its least attacker and how often it is attacked and defended.
	siegeMotifs = 0
	// It has another for its kind and square, and for whether it stands to be lost.
	targetMotifs = siegeMotifs + int(kindCount)*kingClass*6
	// If it does and is no pawn, it has a third for the squares to which it can escape.
	escapeMotifs = targetMotifs + 8*2*squareCount
	// A side has one for how many light pieces, generals and major pieces it stands to lose.
	threatMotifs = escapeMotifs + int(kindCount)*4
	// An attacked square within two steps of the king has one for its attackers, defenders and occupant.
	castleMotifs = threatMotifs + 3*3*3
	// A side has one for how well its king's neighbours are defended.
	guardMotifs = castleMotifs + 5*5*18
	// It has one each for the safe checks that it faces by drops and by moves, with its king's flights.
	dropCheckMotifs = guardMotifs + 9*5
	moveCheckMotifs = dropCheckMotifs + 64*5
	// A piece that alone shields the king has one for its side and kind.
	pinMotifs = moveCheckMotifs + 16*5
	// A side has one each for the squares that its bishops and its rooks reach.
	mobilityMotifs = pinMotifs + 2*16
	// It has one for the holes in its camp, with the major pieces in its foe's hand.
	holeMotifs = mobilityMotifs + 2*16
	// It has one for the kinds that can safely enter its camp.
	entryMotifs = holeMotifs + 8*4
	// If its foe holds a pawn, it has one for what a drop of that can do.
	pawnDropMotifs = entryMotifs + 16
	sideMotifs     = pawnDropMotifs + 16
)

// mostMotifs leaves room for three on every square, and for the castles and the rest.
const mostMotifs = 5 * squareCount

// front is a side with what it and its foe attack.
type front struct {
	*position
	us           games.Side
	own, foe     *control
	ours, theirs bitboard
	// first is the number of its set's first motif.
	first int
}

// appendMotifs appends the motifs of a position that has both kings.
func (p *position) appendMotifs(list []uint16) []uint16 {
	us := p.side & 1
	var own, foe control
	p.control(us, &own)
	p.control(us^1, &foe)
	f := front{p, us, &own, &foe, p.pieces(us), p.pieces(us ^ 1), 0}
	list = f.appendAll(list)
	f = front{p, us ^ 1, &foe, &own, f.theirs, f.ours, sideMotifs}
	return f.appendAll(list)
}

func (f *front) appendAll(list []uint16) []uint16 {
	return f.appendCamp(f.appendChecks(f.appendCastle(f.appendAttacked(list))))
}

func (f *front) motif(number int) uint16 { return uint16(f.first + number) }

// meeting is 1 if two sets share a square.
func meeting(a, b bitboard) int { return int(flag(a.meets(b))) }

// wing is 1 if a side's view is mirrored, since its king is on the left.
func (p *position) wing(side games.Side) uint8 {
	return flag(seenBy(side, p.king(side)) >= squareAt(boardSide/2+1, 0))
}

// turnings is indexed by a side and its wing, and holds each square as that side's view has it.
var turnings = func() (table [2][2][squareSlots]uint8) {
	for side := range games.Side(2) {
		for wing, home := range []games.Square{0, rotate(0)} {
			for s := range games.Square(squareCount) {
				table[side][wing][s] = cell(home, seenBy(side, s), true)
			}
		}
	}
	return table
}()

// targetKinds counts a horse as a bishop and a dragon as a rook. All other promoted pieces are 0.
var targetKinds = [games.MaxKinds]games.Kind{
	pawn: pawn, lance: lance, knight: knight, silver: silver, bishop: bishop, rook: rook, gold: gold,
	horse: bishop, dragon: rook,
}

// A threat adds one of these to a count, which has a byte for each.
const (
	lightThreat = 1 << (8 * iota)
	generalThreat
	majorThreat
)

// threatCounts leaves out pawns and the small promoted pieces, which are mostly worth little to a captor.
var threatCounts = [games.MaxKinds]uint32{
	lance: lightThreat, knight: lightThreat, silver: generalThreat, gold: generalThreat,
	bishop: majorThreat, rook: majorThreat, horse: majorThreat, dragon: majorThreat,
}

func (f *front) appendAttacked(list []uint16) []uint16 {
	own, by, turning := f.own, &f.foe.upTo, &turnings[f.side&1][f.wing(f.side)&1]
	var threats uint32
	for b := f.ours.and(by[kingClass]).without(only(f.king(f.us))); b.any(); b = b.rest() {
		s := b.first()
		at, kind := only(s), f.at(s).Kind()&15
		least := kingClass - meeting(at, by[majorClass]) - meeting(at, by[generalClass]) -
			meeting(at, by[lightClass]) - meeting(at, by[pawnClass])
		defenders := meeting(at, own.upTo[kingClass]) + meeting(at, own.twice)
		losing := int(flag(defenders == 0) | flag(least < int(classOfKind[kind])))
		list = append(list,
			f.motif(siegeMotifs+(int(kind)*kingClass+least-1)*6+meeting(at, f.foe.twice)*3+defenders),
			f.motif(targetMotifs+(int(targetKinds[kind])*2+losing)*squareCount+int(turning[s])))
		if losing != 0 && kind != pawn {
			threats += threatCounts[kind]
			// The piece itself is one of those that cover where it goes.
			barred := by[kingClass].without(own.twice).or(by[(classOfKind[kind]-1)%classSlots]).or(f.ours)
			escapes := attacks(f.at(s), s, f.occupied()).without(barred).count()
			list = append(list, f.motif(escapeMotifs+int(kind)*4+min(escapes, 3)))
		}
	}
	upToTwo := func(threat uint32) int { return int(min(uint8(threats/threat), 2)) }
	return append(list, f.motif(threatMotifs+upToTwo(majorThreat)*9+upToTwo(generalThreat)*3+upToTwo(lightThreat)))
}

// appendCamp appends the side's mobility, and what its foe can do in its three home ranks and with pawns.
func (f *front) appendCamp(list []uint16) []uint16 {
	own, foe, them, occupied := f.own, f.foe, f.us&1^1, f.occupied()
	room, held := f.ours.or(foe.upTo[generalClass]).complement(), f.now.hands[them].kinds()
	camp, covered := zone(them).without(f.theirs), own.upTo[kingClass]
	free := camp.without(covered)
	outnumbered := camp.and(foe.twice).without(own.twice).or(free)
	entries := meeting(outnumbered, foe.upTo[pawnClass]) | meeting(free, foe.bishops)<<1 |
		meeting(free, foe.rooks)<<2 | meeting(outnumbered, foe.knights)<<3
	list = append(list,
		f.motif(mobilityMotifs+min(own.bishops.and(room).count(), 15)),
		f.motif(mobilityMotifs+16+min(own.rooks.and(room).count(), 15)),
		f.motif(holeMotifs+min(free.without(occupied).count()/2, 7)*4+held>>bishop&3),
		f.motif(entryMotifs+entries))
	if held>>pawn&1 == 0 {
		return list
	}
	k, drops := f.king(f.us), f.pawnless(them).without(occupied)
	prey, lost := f.ours.without(f.set(pawnSet)).without(only(k)), covered.without(foe.upTo[kingClass])
	blows := meeting(drops.advance(them), prey) + min(drops.without(lost).advance(them).and(prey).count(), 2)
	// A dangling pawn threatens to promote.
	dangles := meeting(drops.without(covered).advance(them), camp.without(lost))
	return append(list, f.motif(pawnDropMotifs+blows+4*dangles+8*meeting(drops, vicinityTable[k&127])))
}
