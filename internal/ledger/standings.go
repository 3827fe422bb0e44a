package ledger

import (
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/stats"
)

// Standings sums up pairs.
type Standings struct {
	Players  []Player
	Meetings []Meeting
	// SPRT is nil without a test.
	SPRT *stats.SPRT
}

// Player is a name, and limits as a player's description writes them.
type Player struct{ Name, Limits string }

// Meeting sums up the pairs of two players, from the first one's side.
type Meeting struct {
	Players [2]int
	// Pairs holds all that count, and Played those of them without a forfeit.
	Pairs    stats.Clusters
	Played   stats.Pentanomial
	Repeated int
	// Games is indexed by half-points.
	Games   [3]int
	Endings map[string]int
	Efforts [2]Effort
}

// Effort sums up a player's searches. Searches counts those that gave a depth.
type Effort struct {
	Nodes                      uint64
	Elapsed                    time.Duration
	Depths, Searches, Forfeits int
	Timing
}

// Summary is what standings need of a game.
type Summary struct {
	Outcome games.Outcome
	// Efforts goes by games.Side.
	Efforts [2]Effort
}

// NewMeeting takes the players' places in Standings.
func NewMeeting(first, second int) Meeting {
	return Meeting{Players: [2]int{first, second}, Endings: map[string]int{}}
}

// Observe adds a move.
func (e *Effort) Observe(note games.Note) {
	e.Nodes += note.Nodes
	e.Elapsed += note.Elapsed
	e.observe(note)
	if note.Depth > 0 {
		e.Depths += note.Depth
		e.Searches++
	}
}

// Add counts a pair in whose first game the first player was games.First. Pairs
// from one opening have one key for it, unless that is stats.NoOpening. It
// returns the first player's half-points.
func (m *Meeting) Add(pair [2]Summary, opening uint64) (total int) {
	for i, game := range pair {
		side := games.Side(i)
		points := halfPoints(game.Outcome.Result, side)
		total += points
		m.Games[points]++
		m.Endings[game.Outcome.Ending.String()]++
		for player := range m.Efforts {
			sum, own := &m.Efforts[player], side^games.Side(player)
			sum.Nodes += game.Efforts[own].Nodes
			sum.Elapsed += game.Efforts[own].Elapsed
			sum.add(game.Efforts[own].Timing)
			sum.Depths += game.Efforts[own].Depths
			sum.Searches += game.Efforts[own].Searches
			if forfeited(game.Outcome) && game.Outcome.Result == games.WinFor(own.Other()) {
				sum.Forfeits++
			}
		}
	}
	m.Pairs.Add(opening, total)
	if !forfeited(pair[0].Outcome) && !forfeited(pair[1].Outcome) {
		m.Played[total]++
	}
	return total
}

func forfeited(o games.Outcome) bool { return IsForfeit(o.Ending) && o.Result != games.Draw }

// IsForfeit reports whether an ending is the loser's fault.
func IsForfeit(ending games.Ending) bool {
	return ending == games.TimeForfeit || ending == games.IllegalMove || ending == games.Crash || ending == games.Stall
}

func halfPoints(result games.Result, side games.Side) int {
	switch result {
	case games.WinFor(side):
		return 2
	case games.Draw:
		return 1
	}
	return 0
}
