package search

import (
	"context"
	"time"

	"github.com/sentei/sentei/games"
)

// Player chooses moves. A [Searcher] is one, and an outside engine another. A
// player plays one game at a time.
type Player interface {
	// Name is how results refer to the player.
	Name() string
	// NewGame makes the player forget what it learned in earlier games.
	NewGame(ctx context.Context) error
	// Play chooses a move. When ctx ends it stops, and returns ctx's error.
	Play(ctx context.Context, turn Turn) (Result, error)
	// Close releases what the player holds.
	Close() error
}

// Turn is a request for a move. The player changes nothing in it.
type Turn struct {
	// Position is the position to move in, with its history.
	Position games.Position
	// Start and Moves lead to Position, for players that must be told the
	// whole game. Start is nil when there is no history.
	Start games.Position
	Moves []games.Move
	// Limits says when to stop.
	Limits Limits
}

// Limits says when a search stops: at the first limit that it reaches. Zero
// means no limit, so the zero value searches until its context ends or it runs
// out of depth.
type Limits struct {
	// Depth limits the iterations.
	Depth int
	// Nodes limits the moves made, over all threads.
	Nodes uint64
	// SoftNodes lets no iteration start after so many nodes. Outside engines ignore it.
	SoftNodes uint64
	// MoveTime is the time to spend on this move.
	MoveTime time.Duration
	// Mate stops the search once it has a mate in this many plies or fewer.
	Mate int

	// Clocks holds the sides' clocks, by games.Side.
	Clocks [2]Clock
	// MovesToGo is the number of moves until the mover's clock is refilled.
	MovesToGo int
	// CPUClock counts the processor time of the searching thread in place of
	// wall time, which keeps matches fair on a busy machine.
	CPUClock bool

	// Moves restricts the search to these moves at the root.
	Moves []games.Move
	// PonderHit, unless nil, suspends the time limits until it is closed. The
	// clock starts then.
	PonderHit <-chan struct{}
}

// Clock is one side's time. The zero value is no clock at all.
type Clock struct {
	// Remaining is the time left.
	Remaining time.Duration
	// Increment is added after each move.
	Increment time.Duration
	// Byoyomi is the time allowed for each move once Remaining is spent.
	Byoyomi time.Duration
}

// Result is the outcome of a search, or of one of its iterations.
type Result struct {
	// Move is the move chosen. It is NoMove if the player resigns, declares or
	// has no legal move.
	Move games.Move
	// Declare claims a win, or else a draw, by the game's declaration rule.
	Declare bool
	// PV is the expected line: legal, from Move on, and ending with the game.
	PV []games.Move
	// Scored tells a Score of zero from none. The score is the mover's.
	Scored bool
	Score  games.Score
	// Depth is the last completed iteration, and SelDepth the longest line.
	Depth, SelDepth int
	// Nodes counts the moves made, null moves included.
	Nodes uint64
	// Elapsed is the time taken, on the clock that the limits name.
	Elapsed time.Duration
}

// Info reports a line of a completed iteration.
type Info struct {
	Result
	// Rank is 1 for the best line, and counts up under Options.MultiPV.
	Rank int
	// HashFull is the share of the table in use, in thousandths.
	HashFull int
}
