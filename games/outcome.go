package games

// Outcome says whether and how a game has ended. The zero value is a game that
// goes on.
type Outcome struct {
	Result Result
	Ending Ending
}

// Result is who won a game.
type Result uint8

// The results.
const (
	Undecided Result = iota
	FirstWins
	SecondWins
	Draw
)

// WinFor returns the result in which side wins.
func WinFor(side Side) Result { return FirstWins + Result(side) }

// String returns "*", "1-0", "0-1" or "1/2-1/2".
func (r Result) String() string { return [...]string{"*", "1-0", "0-1", "1/2-1/2"}[r&3] }

// Ending is why a game ended. A game may define endings of its own.
type Ending string

// Endings by the rules.
const (
	NoEnding             Ending = ""
	Checkmate            Ending = "checkmate"
	Stalemate            Ending = "stalemate"
	Repetition           Ending = "repetition"
	PerpetualCheck       Ending = "perpetual-check"
	Try                  Ending = "try"
	FiftyMoves           Ending = "fifty-moves"
	InsufficientMaterial Ending = "insufficient-material"
)

// Endings that a player or a referee brings about.
const (
	Adjudication Ending = "adjudication"
	Resignation  Ending = "resignation"
	Declaration  Ending = "declaration"
	MoveLimit    Ending = "max-moves"
	TimeForfeit  Ending = "time"
	IllegalMove  Ending = "illegal-move"
	Crash        Ending = "crash"
	Stall        Ending = "stall"
)

// String returns the ending's name, which is "none" for NoEnding.
func (e Ending) String() string {
	if e == NoEnding {
		return "none"
	}
	return string(e)
}
