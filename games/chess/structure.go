package chess

import "math/bits"

// pawnTableBits keeps the table small enough to stay in the cache, which saves more than further hits would.
const pawnTableBits = 11

// A pawnEntry caches what depends on the pawns alone. It holds the pawns
// themselves for a key, so a hit is never false and Make keeps no second hash.
type pawnEntry struct {
	pawns [2]bitboard
	// covers holds the squares that each side's pawns attack.
	covers [2]bitboard
	passed bitboard
	score  pair
	// shelter is each side's own score for a king on shelteredKing−1.
	shelter       [2]pair
	shelteredKing [2]uint8
}

func (e scorer[M]) pawnEntry(p *position) *pawnEntry {
	whites, blacks := p.pieces(white, pawn), p.pieces(black, pawn)
	hash := whites*0x9e3779b97f4a7c15 + bits.ReverseBytes64(blacks)*0xd6e8feb86659fd93
	entry := &e.pawns[hash>>(64-pawnTableBits)]
	if entry.pawns[white] != whites || entry.pawns[black] != blacks || len(*new(M)) == len(tracing{}) {
		whiteScore, whitePassed := e.structure(white, whites, blacks)
		blackScore, blackPassed := e.structure(black, bits.ReverseBytes64(blacks), bits.ReverseBytes64(whites))
		*entry = pawnEntry{
			pawns:  [2]bitboard{whites, blacks},
			covers: [2]bitboard{pawnCover(white, whites), pawnCover(black, blacks)},
			passed: whitePassed | bits.ReverseBytes64(blackPassed),
			score:  whiteScore - blackScore,
		}
	}
	return entry
}

func fillUp(b bitboard) bitboard {
	b |= b << 8
	b |= b << 16
	return b | b<<32
}

func fillDown(b bitboard) bitboard {
	b |= b >> 8
	b |= b >> 16
	return b | b>>32
}

// structure scores the pawns of a side that plays up the board.
func (e scorer[M]) structure(us side, ours, theirs bitboard) (score pair, passed bitboard) {
	doubled := ours & fillDown(ours>>8)
	isolated := ours &^ sideways(fillUp(fillDown(ours)))
	// No neighbour can come to its aid, and its next square is under fire.
	backward := ours &^ isolated &^ fillUp(sideways(ours)) & (sideways(theirs) >> 16)
	passed = ours &^ doubled &^ fillDown((theirs|sideways(theirs))>>8)

	score = e.term(us, &e.doubled, count(doubled)) + e.term(us, &e.isolated, count(isolated)) +
		e.term(us, &e.backward, count(backward))
	for b := ours & sideways(ours|ours<<8); b != 0; b &= b - 1 {
		score += e.term(us, &e.connected[first(b)>>3], 1)
	}
	for b := passed; b != 0; b &= b - 1 {
		score += e.term(us, &e.passed[first(b)>>3], 1)
	}
	return score, passed
}

// shelter returns a side's own score for the pawns in front of its king.
func (e scorer[M]) shelter(p *position, entry *pawnEntry, us side) pair {
	us &= 1
	if k := p.kingSquare(us); entry.shelteredKing[us] != uint8(k+1) {
		entry.shelteredKing[us], entry.shelter[us] = uint8(k+1), e.computeShelter(entry, us, k)
	}
	return entry.shelter[us]
}

func (e scorer[M]) computeShelter(entry *pawnEntry, us side, k square) (score pair) {
	ours, theirs := entry.pawns[us&1], entry.pawns[us&1^1]
	if us == black {
		ours, theirs, k = bits.ReverseBytes64(ours), bits.ReverseBytes64(theirs), relative(black, k)
	}
	middle := max(1, min(k&7, 6))
	// The three files become the first three, without the ranks behind the king.
	ahead := everySquare << (k & 56)
	ours, theirs = ours&ahead>>((middle-1)&7), theirs&ahead>>((middle-1)&7)
	for file := fileA; file != fileA<<3; file <<= 1 {
		// For an empty set, first gives square 0 and so the entry for no pawn.
		score += e.term(us, &e.shield[first(ours&file)>>3], 1) + e.term(us, &e.storm[first(theirs&file)>>3], 1)
	}
	return score
}

// passers returns a side's own score for what the pieces do to its passed pawns.
func (e scorer[M]) passers(p *position, us side, passed, attacked bitboard) (score pair) {
	if p.officers(us^1) == 0 && p.outruns(us, passed) {
		score = e.term(us, &e.unstoppable, 1)
	}
	fromOwn, fromEnemy := &passerDistance[p.kingSquare(us)], &passerDistance[p.kingSquare(us^1)]
	barred, flip := p.occupied()|attacked, relative(us, 0)
	for stops := advance(us, passed); stops != 0; stops &= stops - 1 {
		stop := first(stops)
		rank := ((stop^flip)>>3 - 1) & 7
		score += e.term(us, &e.passerOwnKing[rank], int(fromOwn[stop])) +
			e.term(us, &e.passerEnemyKing[rank], int(fromEnemy[stop])-1)
		if barred&bit(stop) == 0 {
			score += e.term(us, &e.freePasser[rank], 1)
		}
	}
	return score
}

// outruns reports whether one of a side's passed pawns outruns the enemy king, by the rule of the square.
func (p *position) outruns(us side, passed bitboard) bool {
	for ; passed != 0; passed &= passed - 1 {
		s := first(passed)
		goal := relative(us, 56|s&7)
		steps := min(7-int(relative(us, s)>>3), 5) + int(p.turn^us)
		if (between[s][goal]|bit(goal))&p.occupied() == 0 && int(distance[p.kingSquare(us^1)][goal]) > steps {
			return true
		}
	}
	return false
}
