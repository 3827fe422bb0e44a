package bench

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// Entrant is a player with its limits for each position.
type Entrant struct {
	Player search.Player
	Limits search.Limits
	// Timeout, unless zero, makes a search that takes longer an error.
	Timeout time.Duration
}

// Measurement is one player's work over all the positions.
type Measurement struct {
	Name    string  `json:"name"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// NPS is Nodes over Seconds, or 0 if no time was measured.
	NPS uint64 `json:"nps"`
	// Ratio is NPS over the first player's, or 0 if either is unknown.
	Ratio float64 `json:"ratio"`
	// Depth is the mean depth reached.
	Depth float64 `json:"depth"`
}

// Speed has every entrant search the end of every record, each time as in a new
// game. They take turns position by position, and turns at going first, so a
// change in the machine's load falls on all alike. Progress may be nil.
func Speed(
	ctx context.Context, entrants []Entrant, positions []games.Record, progress func(done, total int),
) ([]Measurement, error) {
	if len(entrants) == 0 || len(positions) == 0 {
		return nil, errors.New("measuring speed needs a player and a position to search")
	}
	measurements := make([]Measurement, len(entrants))
	elapsed := make([]time.Duration, len(entrants))
	total := len(positions) * len(entrants)
	for i, position := range positions {
		for turn := range entrants {
			report(progress, i*len(entrants)+turn, total)
			who := (i + turn) % len(entrants)
			e := entrants[who]
			result, err := searchpool.Ask(ctx, e.Player, position, e.Limits, e.Timeout)
			if err != nil {
				return nil, err
			}
			measurements[who].Nodes += result.Nodes
			measurements[who].Depth += float64(result.Depth)
			elapsed[who] += result.Elapsed
		}
	}
	report(progress, total, total)
	for i := range measurements {
		m := &measurements[i]
		m.Name, m.Seconds = entrants[i].Player.Name(), elapsed[i].Seconds()
		m.Depth /= float64(len(positions))
		if m.Seconds > 0 {
			m.NPS = uint64(math.Round(float64(m.Nodes) / m.Seconds))
		}
		if first := measurements[0].NPS; first > 0 {
			m.Ratio = float64(m.NPS) / float64(first)
		}
	}
	return measurements, nil
}
