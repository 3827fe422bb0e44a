package chess

import "github.com/sentei/sentei/games"

// Make implements games.Position. It also plays Pass, which stands for a null
// move in a record and is never legal otherwise.
func (p *position) Make(m games.Move) games.Status {
	top := len(p.history)
	if !isPlain(m) || top == cap(p.history) {
		return p.makeAny(m)
	}
	p.history = p.history[:top+1]
	p.history[top] = p.state
	us, to := p.turn&1, destination(m)
	p.key ^= pieceKeys[us].step(m) ^ pieceKeys[us^1].capture(m)
	p.kinds[m/capturedUnit&7] ^= bit(to)
	p.sides[us^1] &^= bit(to)
	p.slide(us, origin(m), to)
	return p.handOver(m)
}

// isPlain reports whether a move only takes one piece to a square, and perhaps captures there.
func isPlain(m move) bool {
	const special = 31*promotedUnit | enPassantTag<<30 // Castling's tag has that bit too.
	return m&special == 0 && m != games.Pass
}

// makeAny is Make without its short cut.
func (p *position) makeAny(m move) games.Status {
	if m == games.Pass {
		return p.pass()
	}
	p.history = append(p.history, p.state)
	us, from, to := p.turn&1, origin(m), destination(m)
	keys := &pieceKeys[us]
	p.key ^= keys.of(m.Piece(), from) ^ keys.of(landing(m), to)
	p.lift(us, m.Piece(), from)
	if m.Tag() == castlingTag {
		rookFrom, rookTo := castlingRook(p.castling, to)
		p.lift(us, rook, rookFrom)
		p.put(us, rook, rookTo)
		p.key ^= keys.of(rook, rookFrom) ^ keys.of(rook, rookTo)
	} else {
		p.lift(us^1, m.Captured(), victimSquare(m))
		p.key ^= pieceKeys[us^1].of(m.Captured(), victimSquare(m))
	}
	p.put(us, landing(m), to)
	return p.handOver(m)
}

// handOver ends a move whose pieces have been moved.
func (p *position) handOver(m move) games.Status {
	p.key = p.KeyAfterNull()
	p.turn, p.previous, p.enPassant, p.verdict = p.turn^1, m, 0, games.Open
	// A capture or a pawn's move, the only one whose piece is 1, resets the counts.
	var kept int32
	if m&(7*capturedUnit) == 0 {
		kept = -1
	}
	if m&(6*pieceUnit) == 0 {
		kept = 0
	}
	p.clock, p.reversible = (p.clock+1)&kept, (p.reversible+1)&kept
	if p.castling != 0 || m.Tag() == doubleStepTag {
		p.updateRights(m)
	}
	p.findChecksAndPins()
	if p.clock >= 4 || p.kinds[pawn] == 0 {
		p.verdict = p.judge()
	}
	return p.Status()
}

// updateRights takes away the rights to castle that the move just made loses, and grants en passant.
func (p *position) updateRights(m move) {
	to := destination(m)
	touched := bit(origin(m)) | bit(to)
	if m.Piece() == king {
		touched |= homeRank(p.turn ^ 1)
	}
	if lost := p.castling & touched; lost != 0 {
		p.castling ^= lost
		p.key ^= castlingKey(lost)
	}
	if m.Tag() == doubleStepTag && sideways(bit(to))&p.pieces(p.turn, pawn) != 0 {
		if skipped := enPassantVictim(to); p.enPassantCaptors(skipped) != 0 {
			p.enPassant = uint8(skipped)
			p.key ^= enPassantKeys[skipped&63]
		}
	}
}

// KeyAfter implements games.Forecaster. It is right for plain moves that change no rights.
func (p *position) KeyAfter(m games.Move) uint64 {
	us := p.turn & 1
	return p.KeyAfterNull() ^ pieceKeys[us].step(m) ^ pieceKeys[us^1].capture(m)
}

// Unmake implements games.Position.
func (p *position) Unmake() {
	m := p.previous
	p.restore()
	if !isPlain(m) {
		p.unmakeSpecial(m)
		return
	}
	us, to := p.turn&1, destination(m)
	p.slide(us, to, origin(m))
	if captured := m / capturedUnit & 7; captured != 0 {
		p.put(us^1, kind(captured), to)
	}
}

func (p *position) unmakeSpecial(m move) {
	if m == games.Pass {
		return
	}
	us, to := p.turn&1, destination(m)
	p.lift(us, landing(m), to)
	if m.Tag() == castlingTag {
		rookFrom, rookTo := castlingRook(p.castling, to)
		p.lift(us, rook, rookTo)
		p.put(us, rook, rookFrom)
	} else if m.Captured() != 0 {
		p.put(us^1, m.Captured(), victimSquare(m))
	}
	p.put(us, m.Piece(), origin(m))
}

// MakeNull implements games.NullMover. It declines when the mover has only
// pawns and a king, where zugzwang is common.
func (p *position) MakeNull() (games.Status, bool) {
	if p.officers(p.turn) == 0 {
		return games.Status{}, false
	}
	return p.pass(), true
}

// KeyAfterNull implements games.NullForecaster.
func (p *position) KeyAfterNull() uint64 {
	return p.key ^ blackToMoveKey ^ enPassantKeys[p.enPassant&63]
}

// UnmakeNull implements games.NullMover.
func (p *position) UnmakeNull() { p.restore() }

func (p *position) pass() games.Status {
	p.history = append(p.history, p.state)
	p.key = p.KeyAfterNull()
	p.turn ^= 1
	p.clock++
	p.previous, p.enPassant, p.reversible, p.verdict = games.Pass, 0, 0, games.Open
	p.findChecksAndPins()
	return p.Status()
}

func (p *position) restore() {
	top := len(p.history) - 1
	p.state = p.history[top]
	p.history = p.history[:top]
	p.turn ^= 1
}

// findChecksAndPins looks along the lines from the mover's king. It needs no
// slider lookup: a slider with nothing in the way checks, and with one piece pins.
func (p *position) findChecksAndPins() {
	us := p.turn & 1
	ours, theirs := p.sides[us], p.sides[us^1]
	k := p.kingSquare(us)
	checkers := theirs & (pawnAttacks(us, k)&p.kinds[pawn] | knightAttacks(k)&p.kinds[knight])
	snipers := theirs & (diagonals(k)&p.diagonalSliders() | orthogonals(k)&p.orthogonalSliders())
	var pinned bitboard
	for ; snipers != 0; snipers &= snipers - 1 {
		blockers := between[k][first(snipers)] & (ours | theirs)
		if blockers == 0 {
			checkers |= snipers & -snipers
		}
		if !several(blockers) {
			pinned |= blockers
		}
	}
	p.checkers, p.pinned = checkers, pinned&ours
}
