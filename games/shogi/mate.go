package shogi

import "github.com/sentei/sentei/games"

// MateInOne implements games.MateFinder. It tries the checks that cannot be
// blocked: those from a neighbour of the king, and by a knight.
func (p *position) MateInOne() games.Move {
	if p.entering == tryRule {
		if m := p.tryMove(); m != games.NoMove {
			return m
		}
	}
	us, them := p.side, p.side.Other()
	target, occupied := p.king(them), p.occupied()
	around := ring(target)

	pawns := p.set(pawnSet).and(p.pieces(us))
	covered := pawns.advance(us).and(around)
	movers := covered.advance(them)
	for pieces := p.besiegers(us, target); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		if piece := p.board[from]; reach(piece, from).meets(around) {
			if hits := attacks(piece, from, occupied).and(around); hits.any() {
				covered, movers = covered.or(hits), movers.or(only(from))
			}
		}
	}

	// The mating piece itself must take away these squares.
	flights := around.without(p.pieces(them)).without(covered)
	if !flights.any() {
		if m := p.knightMate(); m != games.NoMove {
			return m
		}
	}
	if supported := covered.without(occupied); supported.any() {
		if m := p.dropMate(supported, flights); m != games.NoMove {
			return m
		}
	}
	for movers = movers.without(only(p.king(us))); movers.any(); movers = movers.rest() {
		from := movers.first()
		steps := attacks(p.board[from], from, occupied).and(around).without(p.pieces(us))
		for ; steps.any(); steps = steps.rest() {
			if m := p.moveMate(from, steps.first(), flights); m != games.NoMove {
				return m
			}
		}
	}
	return games.NoMove
}

func (p *position) dropMate(supported, flights bitboard) games.Move {
	us, them := p.side, p.side.Other()
	held := p.now.hands[us&1]
	for _, kind := range [...]games.Kind{gold, silver, rook, bishop, lance} {
		if !held.has(kind) {
			continue
		}
		checks := reach(games.NewPiece(them, kind), p.king(them)).and(supported)
		for ; checks.any(); checks = checks.rest() {
			to := checks.first()
			if !flights.without(reach(games.NewPiece(us, kind), to)).any() &&
				p.contactCheckMates(games.NoSquare, to, kind) {
				return games.NewDrop(to, kind)
			}
		}
	}
	return games.NoMove
}

func (p *position) knightMate() games.Move {
	us, them := p.side, p.side.Other()
	backwards := games.NewPiece(them, knight)
	for checks := reach(backwards, p.king(them)).without(p.pieces(us)); checks.any(); checks = checks.rest() {
		to := checks.first()
		if p.board[to] == 0 && p.now.hands[us&1].has(knight) && p.contactCheckMates(games.NoSquare, to, knight) {
			return games.NewDrop(to, knight)
		}
		knights := reach(backwards, to).and(p.set(knightSet)).and(p.pieces(us))
		for ; knights.any(); knights = knights.rest() {
			if m := p.moveMate(knights.first(), to, bitboard{}); m != games.NoMove {
				return m
			}
		}
	}
	return games.NoMove
}

// moveMate returns the move between two squares that mates, promoting or not.
func (p *position) moveMate(from, to games.Square, flights bitboard) games.Move {
	us, piece := p.side, p.at(from)
	kind, captured := piece.Kind(), p.at(to).Kind()
	needed := flights.or(only(p.king(us.Other())))
	if canPromote(kind) && zone(us).meets(only(from).or(only(to))) &&
		!needed.without(reach(piece+games.Piece(promotion), to)).any() &&
		!p.uncovers(us, from, to) && p.contactCheckMates(from, to, kind+promotion) {
		return games.NewMove(from, to, kind, captured, kind+promotion)
	}
	// A piece that checks has a move left, so it need not promote.
	if !needed.without(reach(piece, to)).any() && !p.uncovers(us, from, to) && p.contactCheckMates(from, to, kind) {
		return games.NewMove(from, to, kind, captured, 0)
	}
	return games.NoMove
}

// contactCheckMates reports exactly whether a check that cannot be blocked is
// mate. The checker leaves from, which is NoSquare for a drop, and stands on to
// as a piece of that kind.
func (p *position) contactCheckMates(from, to games.Square, kind games.Kind) bool {
	us, them := p.side, p.side.Other()
	target, vacated := p.king(them), only(from)
	occupied := p.occupied().without(vacated).or(only(to))
	throughKing := occupied.without(only(target))

	if ring(target).has(to) && !anySees(p.aimedAt(us, to).without(vacated), to, throughKing) {
		return false
	}
	pinners := p.slidersAimedAt(us, target).without(vacated)
	for guards := p.aimedAt(them, to).without(only(target)); guards.any(); guards = guards.rest() {
		guard := guards.first()
		if !between(to, guard).meets(occupied) && !anySees(pinners, target, occupied.without(only(guard))) {
			return false
		}
	}
	flights := ring(target).without(p.pieces(them)).without(only(to)).
		without(attacks(games.NewPiece(us, kind), to, throughKing))
	for ; flights.any(); flights = flights.rest() {
		flight := flights.first()
		if !anySees(p.aimedAt(us, flight).without(vacated), flight, throughKing) {
			return false
		}
	}
	return true
}
