package matchlog

import (
	"math"
	"time"

	"github.com/sentei/sentei/games"
)

// Timing sums up how long a player's moves took.
type Timing struct {
	Moves int
	// Processor is the processor time of the games in which that is known, and
	// Metered and MeteredMoves their time on the clock and their moves.
	Processor, Metered time.Duration
	MeteredMoves       int
	// open counts the moves without a mate score, which have no cause to end early.
	// The sums are of their seconds.
	open         int
	sum, squares float64
}

func (t *Timing) observe(note games.Note) {
	t.Moves++
	if _, mate := games.MatePlies(note.Score); !mate {
		seconds := note.Elapsed.Seconds()
		t.open, t.sum, t.squares = t.open+1, t.sum+seconds, t.squares+seconds*seconds
	}
}

func (t *Timing) add(other Timing) {
	t.Moves, t.MeteredMoves = t.Moves+other.Moves, t.MeteredMoves+other.MeteredMoves
	t.Processor, t.Metered = t.Processor+other.Processor, t.Metered+other.Metered
	t.open, t.sum, t.squares = t.open+other.open, t.sum+other.sum, t.squares+other.squares
}

// OpenMove returns the mean seconds of a move that saw no mate, and their standard
// error, which is infinite for few moves.
func (t Timing) OpenMove() (mean, standardError float64) {
	const leastMoves = 10
	if t.open < leastMoves {
		return 0, math.Inf(1)
	}
	n := float64(t.open)
	mean = t.sum / n
	return mean, math.Sqrt(max(t.squares/n-mean*mean, 0) / (n - 1))
}
