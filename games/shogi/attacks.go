package shogi

import "github.com/sentei/sentei/games"

// aimedAt returns side's pieces that would attack s on an empty board. Testing
// the few sliders among them for obstacles costs less than casting rays from s.
func (p *position) aimedAt(side games.Side, s games.Square) bitboard {
	from := &sourceTable[side&1][s&127]
	sets := &p.sets
	return bitboard{
		from[0].lo&sets[0].lo | from[1].lo&sets[1].lo | from[2].lo&sets[2].lo | from[3].lo&sets[3].lo |
			from[4].lo&sets[4].lo | from[5].lo&sets[5].lo | from[6].lo&sets[6].lo | from[7].lo&sets[7].lo,
		from[0].hi&sets[0].hi | from[1].hi&sets[1].hi | from[2].hi&sets[2].hi | from[3].hi&sets[3].hi |
			from[4].hi&sets[4].hi | from[5].hi&sets[5].hi | from[6].hi&sets[6].hi | from[7].hi&sets[7].hi,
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

// sliders returns side's lances, bishops, rooks, horses and dragons.
func (p *position) sliders(side games.Side) bitboard {
	s := &p.sets
	return bitboard{
		s[lanceSet].lo | s[diagonalSet].lo | s[straightSet].lo, s[lanceSet].hi | s[diagonalSet].hi | s[straightSet].hi,
	}.and(p.pieces(side))
}

// shields returns the pieces of either side that stand alone between side's king and an enemy slider.
func (p *position) shields(side games.Side) (found bitboard) {
	target := p.king(side)
	for sliders := p.slidersAimedAt(side.Other(), target); sliders.any(); sliders = sliders.rest() {
		if obstacles := between(target, sliders.first()).and(p.occupied()); !obstacles.rest().any() {
			found = found.or(obstacles)
		}
	}
	return found
}

// besiegers returns those of side's pieces, pawns aside, that might attack a
// neighbour of s.
func (p *position) besiegers(side games.Side, s games.Square) bitboard {
	a, sets := &approachTable[side&1][s&127], &p.sets
	return bitboard{
		a.steppers.lo&^sets[pawnSet].lo | a.lances.lo&sets[lanceSet].lo |
			a.diagonals.lo&sets[diagonalSet].lo | a.straights.lo&sets[straightSet].lo,
		a.steppers.hi&^sets[pawnSet].hi | a.lances.hi&sets[lanceSet].hi |
			a.diagonals.hi&sets[diagonalSet].hi | a.straights.hi&sets[straightSet].hi,
	}.and(p.pieces(side))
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
	target := p.king(side)
	return ray(target, from).meets(p.sliders(side.Other()).without(only(from))) &&
		direction(target, from) != direction(target, to) && p.shields(side).has(from)
}
