package shogi

import "github.com/sentei/sentei/games"

// aimedAt returns side's pieces that would attack s on an empty board. Testing
// the few sliders among them for obstacles costs less than casting rays from s.
func (p *position) aimedAt(side games.Side, s games.Square) bitboard {
	from := &sourceTable[side&1][s&127]
	lo, hi := &p.words[0], &p.words[1]
	return bitboard{
		from[0].lo&lo[0] | from[1].lo&lo[1] | from[2].lo&lo[2] | from[3].lo&lo[3] |
			from[4].lo&lo[4] | from[5].lo&lo[5] | from[6].lo&lo[6] | from[7].lo&lo[7],
		from[0].hi&hi[0] | from[1].hi&hi[1] | from[2].hi&hi[2] | from[3].hi&hi[3] |
			from[4].hi&hi[4] | from[5].hi&hi[5] | from[6].hi&hi[6] | from[7].hi&hi[7],
	}.and(p.pieces(side))
}

// slidersAimedAt returns the sliding part of aimedAt.
func (p *position) slidersAimedAt(side games.Side, s games.Square) bitboard {
	from := &sourceTable[side&1][s&127]
	return from[lanceSet].and(p.set(lanceSet)).
		or(from[diagonalSet].and(p.set(diagonalSet))).
		or(from[straightSet].and(p.set(straightSet))).
		and(p.pieces(side))
}

// anySees reports whether any of the pieces aimed at s has a clear way to it.
func anySees(aimed bitboard, s games.Square, occupied bitboard) bool {
	for ; aimed.any(); aimed = aimed.rest() {
		if !between(s, aimed.first()).meets(occupied) {
			return true
		}
	}
	return false
}

// attackers returns side's pieces that attack s.
func (p *position) attackers(side games.Side, s games.Square, occupied bitboard) (found bitboard) {
	for aimed := p.aimedAt(side, s); aimed.any(); aimed = aimed.rest() {
		if from := aimed.first(); !between(s, from).meets(occupied) {
			found = found.or(only(from))
		}
	}
	return found
}

// sightLines returns the sliders that check side's king, and its shields.
func (p *position) sightLines(side games.Side) (checkers, shields bitboard) {
	target := p.king(side)
	from := &sourceTable[side&1^1][target&127]
	sliders := from[lanceSet].and(p.set(lanceSet)).
		or(from[diagonalSet].and(p.set(diagonalSet))).
		or(from[straightSet].and(p.set(straightSet))).
		and(p.pieces(side.Other()))
	for ; sliders.any(); sliders = sliders.rest() {
		slider := sliders.first()
		obstacles := between(target, slider).and(p.occupied())
		if !obstacles.any() {
			checkers = checkers.or(only(slider))
		} else if !obstacles.rest().any() {
			shields = shields.or(obstacles)
		}
	}
	return checkers, shields
}

// besiegers returns those of side's pieces, pawns aside, that might attack a
// neighbour of s.
func (p *position) besiegers(side games.Side, s games.Square) bitboard {
	return approachTable[side&1][s&127].without(p.set(pawnSet)).
		or(ring(s).files().and(p.set(lanceSet))).
		or(p.set(diagonalSet)).or(p.set(straightSet)).
		and(p.pieces(side))
}

// unattacked returns those of some neighbours of s that side does not attack,
// looking through s itself.
func (p *position) unattacked(side games.Side, s games.Square, neighbours bitboard) bitboard {
	occupied := p.occupied().without(only(s))
	neighbours = neighbours.without(p.set(pawnSet).and(p.pieces(side)).advance(side))
	for pieces := p.besiegers(side, s); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		if piece := p.at(from); reach(piece, from).meets(neighbours) {
			neighbours = neighbours.without(attacks(piece, from, occupied))
		}
	}
	return neighbours
}

// GivesCheck implements games.Checker.
func (p *position) GivesCheck(m games.Move) bool {
	them := p.side.Other()
	target, from, to := p.king(them), m.From(), m.To()
	if reach(games.NewPiece(p.side, landed(m)), to).has(target) &&
		!between(target, to).without(only(from)).meets(p.occupied()) {
		return true
	}
	return p.uncovers(them, from, to)
}

// uncovers reports whether a move opens a slider's line to side's king.
func (p *position) uncovers(side games.Side, from, to games.Square) bool {
	row := &directionTable[p.kings[side&1]&127]
	return p.now.shields[side&1].meets(squareBits[from&127]) && row[from&127] != row[to&127]
}
