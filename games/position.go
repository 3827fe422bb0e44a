package games

// Position is a game in progress: a board and the moves that led to it. One
// thread owns it.
//
// A call through an interface is not inlined, so each method that the search
// uses does a whole job. None of those may allocate, on a position fresh from
// Clone, for up to MaxPly further moves.
type Position interface {
	// Side returns the side to move.
	Side() Side
	// Status returns what Make returned on reaching this position.
	Status() Status
	// Moves appends the legal moves of the given stages to list, which it does
	// not outgrow if there is room for MaxMoves more. It ignores repetition
	// and other endings that leave moves on the board.
	Moves(stages Stage, list []Move) []Move
	// Legal reports whether Moves(All) holds m. The move may be any move of
	// any position of the game, or NoMove.
	Legal(m Move) bool
	// Make plays a legal move.
	Make(m Move) Status
	// Unmake takes back the last Make.
	Unmake()
	// Outcome is the referee's ruling by the full rules. It must be decided
	// when there is no legal move.
	Outcome() Outcome
	// Clone returns an independent copy, history included.
	Clone() Position

	// String returns the position in the game's notation, such as FEN.
	String() string
	// FormatMove writes a legal move as one word, as engine protocols do.
	FormatMove(m Move) string
	// ParseMove reads what FormatMove writes, and refuses an illegal move.
	ParseMove(text string) (Move, error)
}

// Stage is a set of classes of move. Every legal move is in exactly one class.
type Stage uint8

// The classes of move, in the order in which the search asks for them.
const (
	// Noisy moves capture or promote.
	Noisy Stage = 1 << iota
	// Quiet moves are the other moves on the board, and Pass.
	Quiet
	// Drops put a new piece on the board.
	Drops
	// Inferior moves are taken out of the classes above, because the same move
	// with another promotion is nearly always better: a shogi rook that does
	// not promote, or a pawn that becomes a bishop. The search tries them at
	// the root and when everything else loses.
	Inferior

	// All is every legal move.
	All = Noisy | Quiet | Drops | Inferior
)

// Status is what the search needs to know on entering a position.
type Status struct {
	// Key is a hash of the position, equal for positions that the repetition
	// rule calls equal, and the same in every process.
	Key uint64
	// InCheck reports whether the side to move is in check.
	InCheck bool
	// Verdict tells the search when it need look no further.
	Verdict Verdict
}

// Verdict is a ruling for the search, for the side to move. Unlike an Outcome
// it rules on the first repetition, and need not notice that no move is left.
type Verdict uint8

// The verdicts.
const (
	Open Verdict = iota // play goes on
	Drawn
	Won
	Lost
	// Ahead means that the board has repeated and the side to move has more in
	// hand than it had then, so the opponent's line was pointless.
	Ahead
	// Behind is the opposite of Ahead.
	Behind
)

// Perft counts the legal move paths of the given length from p.
func Perft(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return perft(p, depth, make([]Move, 0, depth*MaxMoves))
}

func perft(p Position, depth int, buffer []Move) uint64 {
	moves := p.Moves(All, buffer)
	if depth == 1 {
		return uint64(len(moves))
	}
	var paths uint64
	for _, m := range moves {
		p.Make(m)
		paths += perft(p, depth-1, moves[len(moves):])
		p.Unmake()
	}
	return paths
}
