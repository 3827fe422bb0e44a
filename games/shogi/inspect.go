package shogi

import "github.com/sentei/sentei/games"

// dearerKinds has, for each kind, a bit for each kind that is worth more.
var dearerKinds = func() (sets [games.MaxKinds]uint32) {
	for kind := range kindCount {
		for other := range kindCount {
			if kind != king && boardValue[other] > boardValue[kind] {
				sets[kind] |= 1 << other
			}
		}
	}
	return sets
}()

// Inspect implements games.Inspector.
func (p *position) Inspect(m games.Move) games.Traits {
	them, from, to, kind := p.side.Other(), m.From(), m.To(), landed(m)
	occupied := p.occupied().without(only(from))

	var attackedKinds uint32
	victims := reach(games.NewPiece(p.side, kind), to).and(p.pieces(them)).without(p.set(pawnSet))
	for ; victims.any(); victims = victims.rest() {
		s := victims.first()
		seen := uint32(1) << p.board[s].Kind()
		if between(to, s).meets(occupied) {
			seen = 0
		}
		attackedKinds |= seen
	}
	return games.Traits{
		Check:    attackedKinds&(1<<king) != 0 || p.uncovers(them, from, to),
		Threat:   attackedKinds&dearerKinds[kind&31] != 0,
		Exchange: p.exchange(m, occupied),
	}
}

// Survey implements games.Inspector.
func (p *position) Survey() games.Survey {
	return games.Survey{
		Threatened: p.threatened().squareSet(),
		OwnKing:    p.king(p.side),
		EnemyKing:  p.king(p.side.Other()),
		Phase:      p.phase(),
	}
}

// threatened returns the mover's pieces that a cheaper piece attacks. It takes
// the attackers from the cheapest up, while the set of dearer pieces shrinks.
func (p *position) threatened() bitboard {
	them := p.side.Other()
	theirs, occupied := p.pieces(them), p.occupied()
	dearer := p.pieces(p.side).without(p.set(pawnSet)).without(only(p.king(p.side)))
	found := p.set(pawnSet).and(theirs).advance(them).and(dearer)

	dearer = dearer.without(p.set(lanceSet))
	for lances := p.set(lanceSet).and(theirs); lances.any(); lances = lances.rest() {
		found = found.or(lanceAttacks(them, lances.first(), occupied).and(dearer))
	}
	for set := knightSet; set <= goldSet; set++ {
		dearer = dearer.without(p.set(set))
		for pieces := p.set(set).and(theirs); pieces.any(); pieces = pieces.rest() {
			from := pieces.first()
			found = found.or(reach(p.board[from], from).and(dearer))
		}
	}
	for majors := p.set(diagonalSet).or(p.set(straightSet)).and(theirs); majors.any(); majors = majors.rest() {
		from := majors.first()
		piece := p.board[from]
		for victims := reach(piece, from).and(dearer); victims.any(); victims = victims.rest() {
			s := victims.first()
			if dearerKinds[piece.Kind()]>>p.board[s].Kind()&1 != 0 && !between(from, s).meets(occupied) {
				found = found.or(only(s))
			}
		}
	}
	return found
}

// phase measures how far the fight has gone. Pieces never leave a game of
// shogi, so it counts those in hand, promoted, and close to the enemy king.
func (p *position) phase() uint8 {
	const pointsPerPhase = 5
	held := p.now.hands[sente] + p.now.hands[gote]
	// The product adds up the bytes above the pawn's.
	heldPieces := int(held >> (lance * 8) * 0x0101010101010101 >> 56)
	promoted := p.set(promotedGoldSet).or(p.set(ringSet).and(p.set(diagonalSet).or(p.set(straightSet))))
	intruders := vicinityTable[p.kings[sente]&127].and(p.set(goteSet)).
		or(vicinityTable[p.kings[gote]&127].and(p.set(senteSet)))
	points := min(held.count(pawn), 6) + 2*heldPieces + 3*promoted.count() + 3*intruders.count()
	return uint8(min((points+pointsPerPhase-2)/pointsPerPhase, games.Phases-1))
}
