package chess

import "github.com/sentei/sentei/games"

// Make implements games.Position. It also plays Pass, which stands for a null
// move in a record and is never legal otherwise.
func (p *position) Make(m games.Move) games.Status {
	if m == games.Pass {
		return p.pass()
	}
	p.history = append(p.history, p.state)
	us := p.turn & 1
	them := us ^ 1
	from, to := origin(m), destination(m)
	piece, captured, landed := m.Piece()&7, m.Captured()&7, landing(m)
	key := p.key ^ blackToMoveKey ^ enPassantKeys[p.enPassant&63] ^
		pieceKeys[us][piece][from] ^ pieceKeys[us][landed][to]

	p.turn, p.previous, p.enPassant = them, m, 0
	clock, reversible := p.clock+1, p.reversible+1
	if piece == pawn || captured != 0 {
		clock, reversible = 0, 0
	}
	p.clock, p.reversible = clock, reversible

	if tag := m.Tag(); tag == castlingTag {
		rookFrom, rookTo := castlingRook(p.castling, to)
		p.lift(us, king, from)
		p.lift(us, rook, rookFrom)
		p.put(us, king, to)
		p.put(us, rook, rookTo)
		key ^= pieceKeys[us][rook][rookFrom&63] ^ pieceKeys[us][rook][rookTo&63]
	} else {
		victim := to
		if tag == enPassantTag {
			victim = enPassantVictim(to)
		}
		key ^= pieceKeys[them][captured][victim&63]
		p.lift(them, captured, victim)
		p.lift(us, piece, from)
		p.put(us, landed, to)
		if tag == doubleStepTag && sideways(bit(to))&p.pieces(them, pawn) != 0 {
			if skipped := enPassantVictim(to); p.enPassantCaptors(skipped) != 0 {
				p.enPassant = uint8(skipped)
				key ^= enPassantKeys[skipped&63]
			}
		}
	}

	touched := bit(from) | bit(to)
	if piece == king {
		touched |= homeRank(us)
	}
	if lost := p.castling & touched; lost != 0 {
		p.castling ^= lost
		key ^= castlingKey(lost)
	}
	p.key = key
	p.findChecksAndPins()

	p.verdict = games.Open
	if clock >= 4 || p.kinds[pawn] == 0 {
		p.verdict = p.judge()
	}
	return p.Status()
}

// KeyAfter implements games.Forecaster. It overlooks castling and en passant.
func (p *position) KeyAfter(m games.Move) uint64 {
	us, to := p.turn&1, destination(m)
	return p.key ^ blackToMoveKey ^ enPassantKeys[p.enPassant&63] ^ pieceKeys[us][m.Piece()&7][origin(m)] ^
		pieceKeys[us][landing(m)][to] ^ pieceKeys[us^1][m.Captured()&7][to]
}

// Unmake implements games.Position.
func (p *position) Unmake() {
	m := p.previous
	them := p.turn & 1
	us := them ^ 1
	p.restore()

	from, to := origin(m), destination(m)
	switch {
	case m == games.Pass:
	case m.Tag() == castlingTag:
		rookFrom, rookTo := castlingRook(p.castling, to)
		p.lift(us, king, to)
		p.lift(us, rook, rookTo)
		p.put(us, king, from)
		p.put(us, rook, rookFrom)
	default:
		p.lift(us, landing(m), to)
		p.put(us, m.Piece(), from)
		if captured := m.Captured(); captured != 0 {
			if m.Tag() == enPassantTag {
				to = enPassantVictim(to)
			}
			p.put(them, captured, to)
		}
	}
}

// MakeNull implements games.NullMover. It declines when the mover has only
// pawns and a king, where zugzwang is common.
func (p *position) MakeNull() (games.Status, bool) {
	if p.officers(p.turn) == 0 {
		return games.Status{}, false
	}
	return p.pass(), true
}

// UnmakeNull implements games.NullMover.
func (p *position) UnmakeNull() { p.restore() }

func (p *position) pass() games.Status {
	p.history = append(p.history, p.state)
	p.key ^= blackToMoveKey ^ enPassantKeys[p.enPassant&63]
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
	k := first(ours & p.kinds[king])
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
