package games

// NullMover is a Position in which passing is nearly always worse than moving.
type NullMover interface {
	// MakeNull hands the turn over, unless zugzwang is likely, and reports
	// whether it did. The side to move is not in check. No repetition is
	// counted across a null move, and its verdict is Open.
	MakeNull() (Status, bool)
	// UnmakeNull takes back a MakeNull that succeeded.
	UnmakeNull()
}

// Checker is a Position of a game with checks.
type Checker interface {
	// GivesCheck reports whether the legal move m checks, without making it.
	GivesCheck(m Move) bool
}

// Forecaster is a Position that can tell the next key early, so that the search
// can fetch its entry of the transposition table while the move is made.
type Forecaster interface {
	// KeyAfter returns the key after the legal move m. A wrong one costs only time.
	KeyAfter(m Move) uint64
}

// NullForecaster is a NullMover that does the same for a null move.
type NullForecaster interface {
	// KeyAfterNull returns the key after MakeNull, whether or not that would decline.
	KeyAfterNull() uint64
}

// Exchanger is a Position with static exchange evaluation.
type Exchanger interface {
	// ExchangeAtLeast reports whether the legal move m, with the best series
	// of captures on its destination, gains at least threshold. Gains are
	// measured in KindInfo.Capture, and promotions in KindInfo.Value.
	ExchangeAtLeast(m Move, threshold Score) bool
}

// MateFinder is a Position that can spot a mate in one faster than a search.
type MateFinder interface {
	// MateInOne returns a legal move that mates or otherwise wins at once, or NoMove.
	// It may miss a win, but never invents one. The side to move is not in check.
	MateInOne() Move
}

// Declarer is a Position of a game that can be won by a claim.
type Declarer interface {
	// CanDeclare reports whether the side to move may claim the win. Where it
	// may, the position's verdict is Won and its outcome is still undecided.
	CanDeclare() bool
}

// DrawDeclarer is a Position of a game that can be drawn by a claim.
type DrawDeclarer interface {
	// CanDeclareDraw reports whether a declaration by the side to move would
	// draw. The verdict does not show it.
	CanDeclareDraw() bool
}

// Limiter is a Position whose search can heed a limit on the game's length.
type Limiter interface {
	// PlyNumber returns the number that the notation gives the next ply.
	PlyNumber() int
	// SetLastPly makes the verdict Drawn after the ply of that number, unless it
	// ends the game. Zero means no limit. Outcome leaves the limit to a referee.
	SetLastPly(number int)
}

// Contender is a Position of a game in which running out of time loses only
// against a side that could still win.
type Contender interface {
	// CanWin returns false only if no series of legal moves wins for the side.
	CanWin(side Side) bool
}

// Notator is a Position of a game with a notation for people, such as SAN.
type Notator interface {
	// Notate writes a legal move as people read it, without a move number or a
	// sign for the side. It leaves the position as it was.
	Notate(m Move) string
}

// Mailbox is a Position that shows its board, from which the pattern around a
// square is read.
type Mailbox interface {
	// Board returns the pieces by square. The slice is the position's own: it
	// is read-only, and valid until the position changes.
	Board() []Piece
}

// Holder is a Position of a game in which players hold pieces in hand.
type Holder interface {
	// InHand returns how many pieces of that kind the side holds.
	InHand(side Side, kind Kind) int
}

// Inspector is a Position that tells a pruning model about tactics. Both
// methods run inside the search, so speed counts for more than exactness.
type Inspector interface {
	// Survey describes the position. The side to move is not in check.
	Survey() Survey
	// Inspect describes a legal move without making it.
	Inspect(m Move) Traits
}

// Outliner is a Position that hashes parts of itself, so that the search can learn where the evaluation errs.
type Outliner interface {
	// Outline returns four hashes of 16 bits. Each is of a part that most moves leave alone, such as the pawns.
	Outline() uint64
}

// Sketcher is a Position that describes all its quiet moves at once, so that the
// search can order them. Speed counts for more than exactness.
type Sketcher interface {
	// Sketch describes each of the legal quiet moves and drops in sketches, which
	// is as long. The side to move is not in check.
	Sketch(moves []Move, sketches []Sketch)
}

// Sketch is a rough description of a quiet move, below Sketches.
type Sketch uint8

// Sketches is the number of different sketches.
const Sketches = 128

// NewSketch packs four small numbers. Arrival and departure are the piece's peril
// on its destination and its origin: 0 if it is not attacked, 1 if it is defended,
// 2 if it is not, and 3 if a cheaper piece attacks it. Check is 0 or 1. Threat is
// 1 if the piece then attacks an undefended piece, 2 for a dearer one, and 3 for
// two such pieces.
func NewSketch(arrival, departure, check, threat uint8) Sketch {
	return Sketch(arrival | departure<<2 | check<<4 | threat<<5)
}

// Parts returns what NewSketch was given.
func (s Sketch) Parts() (arrival, departure, check, threat uint8) {
	return uint8(s & 3), uint8(s >> 2 & 3), uint8(s >> 4 & 1), uint8(s >> 5 & 3)
}

// Phases is the number of values of Survey.Phase.
const Phases = 8

// Survey describes a position from the side to move.
type Survey struct {
	// Threatened holds the mover's pieces that a cheaper piece attacks.
	Threatened SquareSet
	// OwnKing and EnemyKing are the kings' squares, or NoSquare.
	OwnKing, EnemyKing Square
	// Phase runs from 0 in the opening to Phases−1 in the ending.
	Phase uint8
}

// Traits describes a move.
type Traits struct {
	// Exchange is the highest threshold that ExchangeAtLeast would pass.
	Exchange Score
	// Check reports whether the move gives check.
	Check bool
	// Threat reports whether the piece, once moved, attacks a dearer piece
	// other than the king.
	Threat bool
}

// SquareSet is a set of squares: square s is bit s%64 of word s/64.
type SquareSet [2]uint64

// Has reports whether the set holds the square.
func (s *SquareSet) Has(square Square) bool { return s[square>>6&1]>>(square&63)&1 != 0 }

// Add puts the square in the set.
func (s *SquareSet) Add(square Square) { s[square>>6&1] |= 1 << (square & 63) }
