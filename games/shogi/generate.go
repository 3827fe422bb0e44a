package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// moveBuffer is written at masked indices, which need no bounds check. Each
// generator takes the number of moves in it, and returns the new number.
type moveBuffer [games.MaxMoves]games.Move

const bufferMask = games.MaxMoves - 1

// destinations says where the moves that were asked for may end.
type destinations struct {
	promoting, plain, inferior bitboard
}

// Moves implements games.Position.
func (p *position) Moves(stages games.Stage, list []games.Move) []games.Move {
	if cap(list)-len(list) < games.MaxMoves {
		var buffer moveBuffer
		return append(list, buffer[:p.generate(stages, &buffer)]...)
	}
	n := len(list)
	return list[:n+p.generate(stages, (*moveBuffer)(list[n:n+games.MaxMoves]))]
}

func (p *position) hasMove() bool {
	var buffer moveBuffer
	return p.generate(games.All, &buffer) > 0
}

func (p *position) generate(stages games.Stage, buffer *moveBuffer) (n int) {
	us := p.side
	empty, allowed := p.occupied().complement(), p.answers()
	if stages&^games.Drops != 0 {
		var plain bitboard
		if stages&games.Noisy != 0 {
			plain = p.pieces(us.Other())
		}
		if stages&games.Quiet != 0 {
			plain = plain.or(empty)
		}
		to := destinations{plain: plain.and(allowed)}
		if stages&games.Noisy != 0 {
			to.promoting = allowed
		}
		if stages&games.Inferior != 0 {
			to.inferior = allowed
		}
		if allowed.any() {
			n = p.pieceMoves(buffer, &to)
		}
		from := p.king(us)
		if steps := ring(from).and(plain); steps.any() {
			safe := p.unattacked(us.Other(), from, steps)
			n = p.emit(buffer, n, nearMove(from, king), safe.window(from))
		}
	}
	if stages&games.Drops != 0 && p.now.hands[us&1] != 0 {
		n = p.drops(buffer, n, empty.and(allowed))
	}
	return n
}

// answers returns the squares on which a piece other than the king may land,
// given the checks that it must answer.
func (p *position) answers() bitboard {
	checkers := p.now.checkers
	switch {
	case !checkers.any():
		return p.pieces(p.side).complement()
	case checkers.rest().any():
		return bitboard{}
	}
	return between(p.king(p.side), checkers.first()).or(checkers)
}

// emit adds a move for each bit of a window, to the destination of base plus the
// bit's number.
func (p *position) emit(buffer *moveBuffer, n int, base games.Move, word uint64) int {
	for ; word != 0; word &= word - 1 {
		m := base + games.Move(bits.TrailingZeros64(word))
		buffer[n&bufferMask] = m | games.Move(p.board[m&127]&31)*capturedUnit
		n++
	}
	return n
}

// emitSet adds base plus stride times the number of each square of a set. It is
// too big to be inlined, which leaves its loops all the registers.
func (p *position) emitSet(buffer *moveBuffer, n int, base, stride games.Move, squares bitboard) int {
	for word := squares.lo; word != 0; word &= word - 1 {
		m := base + games.Move(bits.TrailingZeros64(word))*stride
		buffer[n&bufferMask] = m | games.Move(p.board[m&127]&31)*capturedUnit
		n++
	}
	for word := squares.hi; word != 0; word &= word - 1 {
		m := base + games.Move(bits.TrailingZeros64(word)+lowSquares)*stride
		buffer[n&bufferMask] = m | games.Move(p.board[m&127]&31)*capturedUnit
		n++
	}
	return n
}

// The units of a move's fields, which the generators add up.
const (
	pieceUnit    games.Move = 1 << 7
	originUnit   games.Move = 1 << 12
	capturedUnit games.Move = 1 << 19
	promotedUnit games.Move = 1 << 24
)

// nearMove is the base from which emit makes moves out of a window.
func nearMove(from games.Square, kind games.Kind) games.Move {
	return games.NewMove(from, from, kind, 0, 0) - windowReach
}

// promoting is what turns a move of that kind into a promotion.
func promoting(kind games.Kind) games.Move { return games.Move(kind+promotion) * promotedUnit }

func (p *position) pieceMoves(buffer *moveBuffer, to *destinations) int {
	us := p.side
	pinned := p.shields(us).and(p.pieces(us))
	free := p.pieces(us).without(pinned)

	n := p.pawnMoves(buffer, 0, free.and(p.set(pawnSet)), to)
	n = p.stepMoves(buffer, n, free, to)
	wanted := to.promoting.or(to.inferior).and(zone(us)).or(to.plain)
	for lances := free.and(p.set(lanceSet)); lances.any(); lances = lances.rest() {
		from := lances.first()
		if slides := lanceAttacks(us, from, p.occupied()); slides.meets(wanted) {
			n = p.lanceMoves(buffer, n, from, slides, to)
		}
	}
	for pieces := free.and(p.set(diagonalSet)); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		n = p.majorMoves(buffer, n, from, bishopAttacks(from, p.occupied()), to)
	}
	for pieces := free.and(p.set(straightSet)); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		n = p.majorMoves(buffer, n, from, rookAttacks(from, p.occupied()), to)
	}
	for ; pinned.any(); pinned = pinned.rest() {
		n = p.pinnedMoves(buffer, n, pinned.first(), to)
	}
	return n
}

func (p *position) pawnMoves(buffer *moveBuffer, n int, pawns bitboard, to *destinations) int {
	us := p.side
	pushes := pawns.advance(us)
	// The origin is the destination plus 1 for Sente, and less 1 for Gote.
	base := games.NewMove(0, 0, pawn, 0, 0) + originUnit - 2*originUnit*games.Move(us)
	plain := pushes.without(zone(us)).and(to.plain)
	if entering := pushes.and(zone(us)); entering.any() {
		n = p.emitSet(buffer, n, base+promoting(pawn), originUnit+1, entering.and(to.promoting))
		plain = plain.or(entering.without(farRanks(us, 1)).and(to.inferior))
	}
	if !plain.any() {
		return n
	}
	return p.emitSet(buffer, n, base, originUnit+1, plain)
}

// stepMoves adds the moves of the knights, silvers and golds among free.
func (p *position) stepMoves(buffer *moveBuffer, n int, free bitboard, to *destinations) int {
	us := p.side
	promotable := p.set(knightSet).or(p.set(silverSet)).and(free)
	steppers := p.set(goldSet).and(free).or(promotable)
	// A piece in its own camp is too far from the zone to promote.
	promotable = promotable.without(zone(us.Other()))
	steppers = steppers.without(promotable).and(to.plain.surroundings(us))
	n = p.plainSteps(buffer, n, steppers.lo, 0, &to.plain)
	n = p.plainSteps(buffer, n, steppers.hi, lowSquares, &to.plain)
	for ; promotable.any(); promotable = promotable.rest() {
		from := promotable.first()
		piece := p.board[from]
		kind, steps := piece.Kind(), reach(piece, from)
		promotes := steps.and(to.promoting)
		if !inZone(us, from) {
			promotes = promotes.and(zone(us))
		}
		n = p.emit(buffer, n, nearMove(from, kind)+promoting(kind), promotes.window(from))
		n = p.emit(buffer, n, nearMove(from, kind),
			steps.and(to.plain).without(farRanks(us, deadRanks[kind])).window(from))
	}
	return n
}

// plainSteps adds the moves of pieces that cannot promote. They are one word of
// a set, whose bit 0 is square first.
func (p *position) plainSteps(buffer *moveBuffer, n int, pieces uint64, first int, to *bitboard) int {
	for ; pieces != 0; pieces &= pieces - 1 {
		from := games.Square(first+bits.TrailingZeros64(pieces)) & 127
		piece := p.board[from]
		n = p.emit(buffer, n, nearMove(from, piece.Kind()), reach(piece, from).and(*to).window(from))
	}
	return n
}

func (p *position) lanceMoves(buffer *moveBuffer, n int, from games.Square, slides bitboard, to *destinations) int {
	us, base, plain := p.side, nearMove(from, lance), slides.and(to.plain)
	if entering := slides.and(zone(us)); entering.any() {
		n = p.emit(buffer, n, base+promoting(lance), entering.and(to.promoting).window(from))
		secondRank := farRanks(us, 2).without(farRanks(us, 1))
		plain = plain.without(farRanks(us, 2)).or(entering.and(secondRank).and(to.inferior))
	}
	return p.emit(buffer, n, base, plain.window(from))
}

// majorMoves adds the moves of a bishop, rook, horse or dragon that has those slides.
func (p *position) majorMoves(buffer *moveBuffer, n int, from games.Square, slides bitboard, to *destinations) int {
	kind := p.at(from).Kind()
	base := games.NewMove(from, 0, kind, 0, 0)
	plain := slides.and(to.plain)
	if area := zone(p.side); kind > king {
		plain = plain.or(ring(from).and(to.plain))
	} else if slides.or(only(from)).meets(area) {
		if !area.has(from) {
			slides = slides.and(area)
		}
		n = p.emitSet(buffer, n, base+promoting(kind), 1, slides.and(to.promoting))
		plain = plain.without(slides).or(slides.and(to.inferior))
	}
	if !plain.any() {
		return n
	}
	return p.emitSet(buffer, n, base, 1, plain)
}

// pinnedMoves adds the moves of a piece that must stay on its king's line.
func (p *position) pinnedMoves(buffer *moveBuffer, n int, from games.Square, to *destinations) int {
	line, piece := ray(p.king(p.side), from), only(from)
	along := destinations{to.promoting.and(line), to.plain.and(line), to.inferior.and(line)}
	switch p.at(from).Kind() {
	case pawn:
		return p.pawnMoves(buffer, n, piece, &along)
	case lance:
		return p.lanceMoves(buffer, n, from, lanceAttacks(p.side, from, p.occupied()), &along)
	case bishop, horse:
		return p.majorMoves(buffer, n, from, bishopAttacks(from, p.occupied()), &along)
	case rook, dragon:
		return p.majorMoves(buffer, n, from, rookAttacks(from, p.occupied()), &along)
	}
	return p.stepMoves(buffer, n, piece, &along)
}
