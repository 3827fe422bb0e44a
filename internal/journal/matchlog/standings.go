package matchlog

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
	// Earlier lists the tests that SPRT has replaced.
	Earlier []EarlierSPRT
}

// Player is a name, and limits as a player's description writes them.
type Player struct {
	Name, Limits string
	// Commit is that of a player from git. Bench and BenchNPS are its bench's nodes and speed, or zero.
	Commit          string
	Bench, BenchNPS uint64
}

// Meeting sums up the pairs of two players, from the first one's side.
type Meeting struct {
	Players [2]int
	Pairs   stats.Pentanomial
	// Evidence holds the pairs by opening, or the single games if the players keep
	// their sides. Played counts those of them without a forfeit.
	Evidence stats.Clusters
	Played   stats.Pentanomial
	Repeated int
	// Games is indexed by half-points.
	Games [3]int
	// Sides counts the games by the first player's side.
	Sides   [2]int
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
	// Side is the first player's. Opening is a key, or stats.NoOpening.
	Side    games.Side
	Opening uint64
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

// Points returns the first player's half-points.
func (s Summary) Points() int { return halfPoints(s.Outcome.Result, s.Side) }

// Add counts a pair.
func (m *Meeting) Add(pair [2]Summary) { m.add(pair[:]) }

// add also takes a single game.
func (m *Meeting) add(pair []Summary) {
	m.Evidence.Singles = pair[0].Side == pair[len(pair)-1].Side
	total := 0
	for _, game := range pair {
		points := game.Points()
		total += points
		m.Games[points]++
		m.Sides[game.Side]++
		if m.Evidence.Singles {
			m.observe(game.Opening, 2*points, forfeited(game.Outcome))
		}
		m.Endings[game.Outcome.Ending.String()]++
		for player := range m.Efforts {
			sum, own := &m.Efforts[player], game.Side^games.Side(player)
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
	if len(pair) == 1 {
		return
	}
	if m.Pairs[total]++; !m.Evidence.Singles {
		m.observe(pair[0].Opening, total, forfeited(pair[0].Outcome) || forfeited(pair[1].Outcome))
	}
}

func (m *Meeting) observe(opening uint64, points int, forfeit bool) {
	if m.Evidence.Add(opening, points); !forfeit {
		m.Played[points]++
	}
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
