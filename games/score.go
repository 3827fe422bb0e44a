package games

// Score is a position's worth to the side to move. A pawn is about 100.
type Score = int

// The ranges of a Score, from the top. Losses mirror them.
const (
	// Infinity exceeds every score.
	Infinity Score = 32001
	// Mate less the number of plies is a forced win after which the opponent
	// has no legal move.
	Mate Score = 32000
	// RuleWin less the number of plies is any other win that the search sees,
	// such as by perpetual check. It may depend on the path to the position.
	RuleWin Score = 30000
	// MaxEval bounds what an Evaluator returns. Anything above it is a win.
	MaxEval Score = 25000
)

// MatePlies returns the number of plies to the mate that a score announces,
// negative when the side to move is the one mated, and whether it is a mate.
func MatePlies(s Score) (plies int, ok bool) {
	switch {
	case s > RuleWin+MaxPly:
		return Mate - s, true
	case s < -RuleWin-MaxPly:
		return -Mate - s, true
	}
	return 0, false
}
