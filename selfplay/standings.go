package selfplay

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/stats"
)

// standings sums up pairs.
type standings struct {
	// players has each one's Name and Limits.
	players  []PlayerResult
	meetings []meeting
	sprt     *SPRT
}

// meeting sums up the pairs of two players, from the first one's side.
type meeting struct {
	players  [2]int
	pairs    stats.Pentanomial
	repeated int
	// games is indexed by half-points.
	games   [3]int
	endings map[string]int
	efforts [2]effort
}

// effort sums up a player's searches.
type effort struct {
	nodes                    uint64
	elapsed                  time.Duration
	depths, searches, faults int
}

func newMeeting(first, second int) meeting {
	return meeting{players: [2]int{first, second}, endings: map[string]int{}}
}

// gameSummary is what standings need of a game.
type gameSummary struct {
	outcome games.Outcome
	// efforts goes by games.Side.
	efforts [2]effort
}

func (e *effort) observe(note games.Note) {
	e.nodes += note.Nodes
	e.elapsed += note.Elapsed
	if note.Depth > 0 {
		e.depths += note.Depth
		e.searches++
	}
}

// add counts a pair in whose first game the first player was games.First.
func (m *meeting) add(pair [2]gameSummary) {
	total := 0
	for i, game := range pair {
		side := games.Side(i)
		points := halfPoints(game.outcome.Result, side)
		total += points
		m.games[points]++
		m.endings[game.outcome.Ending.String()]++
		for player := range m.efforts {
			sum, own := &m.efforts[player], side^games.Side(player)
			sum.nodes += game.efforts[own].nodes
			sum.elapsed += game.efforts[own].elapsed
			sum.depths += game.efforts[own].depths
			sum.searches += game.efforts[own].searches
			if isForfeit(game.outcome.Ending) && game.outcome.Result == games.WinFor(own.Other()) {
				sum.faults++
			}
		}
	}
	m.pairs[total]++
}

func isForfeit(ending games.Ending) bool {
	return ending == games.TimeForfeit || ending == games.IllegalMove || ending == games.Crash || ending == games.Stall
}

func (s *standings) result() (MatchResult, error) {
	if len(s.players) == 2 {
		pairing := s.pairing(&s.meetings[0])
		if s.sprt == nil {
			return MatchResult{Pairing: pairing}, nil
		}
		return MatchResult{Pairing: pairing}, pairing.Test(*s.sprt)
	}
	var result MatchResult
	pairings := make([]stats.Pairing, len(s.meetings))
	played, points := make([]int, len(s.players)), make([]int, len(s.players))
	for i := range s.meetings {
		m := &s.meetings[i]
		result.Pairings = append(result.Pairings, *s.pairing(m))
		pairings[i] = stats.Pairing{First: m.players[0], Second: m.players[1], Pairs: m.pairs}
		for place, player := range m.players {
			played[player] += 2 * m.pairs.Pairs()
			points[player] += m.games[1] + 2*m.games[2-2*place]
		}
	}
	ratings, err := stats.Ratings(len(s.players), pairings)
	for i, rating := range ratings {
		result.Ratings = append(result.Ratings, Rating{
			Name: s.players[i].Name, Elo: rating.Elo, Elo95: rating.Elo95,
			Games: played[i], Score: ratio(float64(points[i]), float64(2*played[i])),
		})
	}
	slices.SortStableFunc(result.Ratings, func(a, b Rating) int { return cmp.Compare(b.Elo, a.Elo) })
	return result, err
}

func (s *standings) pairing(m *meeting) *Pairing {
	p := NewPairing(m.pairs)
	p.Losses, p.Draws, p.Wins = m.games[0], m.games[1], m.games[2]
	p.Repeated = m.repeated
	maps.Copy(p.Endings, m.endings)
	for i, sum := range m.efforts {
		player := s.players[m.players[i]]
		player.Nodes, player.Seconds, player.Forfeits = sum.nodes, sum.elapsed.Seconds(), sum.faults
		player.NPS = float64(uint64(ratio(float64(sum.nodes), player.Seconds)))
		player.Depth = ratio(float64(sum.depths), float64(sum.searches))
		p.Players = append(p.Players, player)
	}
	return p
}

func ratio(amount, per float64) float64 {
	if per <= 0 {
		return 0
	}
	return amount / per
}
