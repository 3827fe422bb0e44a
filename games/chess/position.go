package chess

import "github.com/sentei/sentei/games"

// position implements games.Position and its optional abilities.
type position struct {
	// kinds is indexed by kind. Entry 0 is scratch, which a move that captures
	// nothing may write to.
	kinds [8]bitboard
	sides [2]bitboard
	board [64]games.Piece
	// arrivals holds the square on which each piece was last put. Only the kings' are read.
	arrivals [64]uint8
	state
	// history holds the state before each move made.
	history []state
	// firstPly counts the plies of the game that came before the history.
	firstPly int
	turn     side
	chess960 bool
	// Threads clone their positions side by side, and must not share a cache line.
	_ [128]byte
}

// state is what Unmake restores by copying.
type state struct {
	key      uint64
	checkers bitboard
	pinned   bitboard // the mover's pieces that shield its king
	castling bitboard // the rooks that may still castle
	previous move     // the move that led here, or Pass for a null move
	clock    int32    // plies since a capture or a pawn move
	// reversible counts the plies of the history in which to seek a repetition.
	reversible int32
	enPassant  uint8 // the target square if the capture is legal, or else 0
	verdict    games.Verdict
}

// spareHistory is the room that a clone has for further moves: a full line of
// search, after as much again of play.
const spareHistory = 2 * games.MaxPly

// Side implements games.Position.
func (p *position) Side() games.Side { return p.turn }

// Status implements games.Position.
func (p *position) Status() games.Status {
	return games.Status{Key: p.key, InCheck: p.checkers != 0, Verdict: p.verdict}
}

// Clone implements games.Position.
func (p *position) Clone() games.Position { return p.clone(spareHistory) }

func (p *position) clone(spare int) *position {
	c := new(position)
	c.history = make([]state, 0, len(p.history)+spare)
	c.copyFrom(p)
	return c
}

// copyFrom makes p equal to source, and keeps p's own storage.
func (p *position) copyFrom(source *position) {
	history := append(p.history[:0], source.history...)
	*p = *source
	p.history = history
}

// Board implements games.Mailbox.
func (p *position) Board() []games.Piece { return p.board[:] }

// Chess960 reports whether castling is spelled as in Chess960: the king takes
// its rook in moves, and FEN names a rook's file where K or Q would mislead.
func (p *position) Chess960() bool { return p.chess960 }

// SetChess960 chooses the spelling of castling. It stays on in a game whose
// castling the standard spelling cannot express.
func (p *position) SetChess960(on bool) { p.chess960 = on || p.needsChess960() }

func (p *position) occupied() bitboard { return p.sides[white] | p.sides[black] }

func (p *position) pieces(us side, k kind) bitboard { return p.sides[us&1] & p.kinds[k&7] }

func (p *position) kingSquare(us side) square {
	return square(p.arrivals[uint(us&1)<<5|uint(king)]) & 63
}

func (p *position) kindAt(s square) kind { return kind(p.board[s&63] & 7) }

func (p *position) diagonalSliders() bitboard { return p.kinds[bishop] | p.kinds[queen] }

func (p *position) orthogonalSliders() bitboard { return p.kinds[rook] | p.kinds[queen] }

// officers returns a side's pieces other than pawns and the king.
func (p *position) officers(us side) bitboard {
	return p.sides[us&1] &^ (p.kinds[pawn] | p.kinds[king])
}

func (p *position) put(us side, k kind, s square) {
	p.kinds[k&7] |= bit(s)
	p.sides[us&1] |= bit(s)
	p.board[s&63], p.arrivals[games.NewPiece(us, k)&63] = games.NewPiece(us, k), uint8(s)
}

// slide moves the piece on one square to another, whose piece the caller takes out of the sets.
func (p *position) slide(us side, from, to square) {
	piece, both := p.board[from&63], bit(from)|bit(to)
	p.kinds[piece&7] ^= both
	p.sides[us&1] ^= both
	p.board[from&63], p.board[to&63], p.arrivals[piece&63] = 0, piece, uint8(to)
}

func (p *position) lift(us side, k kind, s square) {
	p.kinds[k&7] &^= bit(s)
	p.sides[us&1] &^= bit(s)
	p.board[s&63] = 0
}

// steppers returns the pawns, knights and kings of both sides that attack s.
func (p *position) steppers(s square) bitboard {
	s &= 63
	return (reach[white][pawn][s]&p.sides[black]|reach[black][pawn][s]&p.sides[white])&p.kinds[pawn] |
		reach[white][knight][s]&p.kinds[knight] | reach[white][king][s]&p.kinds[king]
}

// attackers returns the pieces of both sides that attack s past these blockers.
func (p *position) attackers(s square, occupied bitboard) bitboard {
	return p.steppers(s) |
		bishopAttacks(s, occupied)&p.diagonalSliders() | rookAttacks(s, occupied)&p.orthogonalSliders()
}

// phase runs from fullPhase in the opening to 0 in a pawn ending.
func (p *position) phase() int {
	return min(fullPhase, count(p.kinds[knight]|p.kinds[bishop])*phaseWeight[knight]+
		count(p.kinds[rook])*phaseWeight[rook]+count(p.kinds[queen])*phaseWeight[queen])
}

// MoveCounters returns the plies since a capture or a pawn's move, and since move 1.
func (p *position) MoveCounters() (reversible, plies int) {
	return int(p.clock), p.firstPly + len(p.history)
}

// moveNumber returns the number of the move about to be played, from 1.
func (p *position) moveNumber() int { return (p.firstPly+len(p.history))/2 + 1 }
