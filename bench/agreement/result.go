package agreement

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/search"
)

// Result is how well the players chose.
type Result struct {
	Game      string `json:"game"`
	Positions int    `json:"positions"`
	Reference string `json:"reference"`
	// Searched counts the reference searches that the cache did not hold.
	Searched int      `json:"searched"`
	Players  []Player `json:"players"`
}

// Player is one player's means over the positions. A name that ends in 95 is half
// of a 95% interval, and a Diff is paired with the first player, position by position.
type Player struct {
	Name string `json:"name"`
	// Agreement is the share of moves that are the reference's.
	Agreement       float64 `json:"agreement"`
	Agreement95     float64 `json:"agreement95"`
	AgreementDiff   float64 `json:"agreement_diff"`
	AgreementDiff95 float64 `json:"agreement_diff95"`
	// Loss is in centipawns. A move that proves better than the reference's counts
	// as a gain, so that the reference's noise cancels.
	Loss       float64 `json:"loss"`
	Loss95     float64 `json:"loss95"`
	LossDiff   float64 `json:"loss_diff"`
	LossDiff95 float64 `json:"loss_diff95"`
	Depth      float64 `json:"depth"`
	// Nodes and Seconds are totals.
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
}

// sample is one player's figures, by position.
type sample struct {
	agreed, losses []float64
	depths         int
	nodes          uint64
	elapsed        time.Duration
}

func (s *sample) add(answer search.Result, agreed bool, loss int) {
	s.agreed, s.losses = append(s.agreed, map[bool]float64{true: 1}[agreed]), append(s.losses, float64(loss))
	s.depths, s.nodes, s.elapsed = s.depths+answer.Depth, s.nodes+answer.Nodes, s.elapsed+answer.Elapsed
}

func (s *sample) summary(name string, first *sample, starts []int) Player {
	n := len(s.agreed)
	p := Player{Name: name, Depth: float64(s.depths) / float64(n), Nodes: s.nodes, Seconds: s.elapsed.Seconds()}
	less := func(a, b []float64) []float64 { return floats.SubTo(make([]float64, n), a, b) }
	p.Agreement, p.Agreement95 = meanByGames(s.agreed, starts)
	p.Loss, p.Loss95 = meanByGames(s.losses, starts)
	p.AgreementDiff, p.AgreementDiff95 = meanByGames(less(s.agreed, first.agreed), starts)
	p.LossDiff, p.LossDiff95 = meanByGames(less(s.losses, first.losses), starts)
	return p
}

// sharedPlies is the length from which a line that another goes on from is of its game.
const sharedPlies = 4

// gameStarts returns the index of each game's first position, and then their number.
func gameStarts(positions []games.Record) []int {
	starts := []int{0}
	for i, line := range positions[1:] {
		last := positions[i]
		if n := len(last.Moves); n < sharedPlies || n > len(line.Moves) || !slices.Equal(last.Moves, line.Moves[:n]) ||
			last.Start.Status().Key != line.Start.Status().Key {
			starts = append(starts, i+1)
		}
	}
	return append(starts, len(positions))
}

// meanByGames returns the mean of the values, and half of its 95% interval by how
// much whole games differ. In a lone game it can only go by the positions.
func meanByGames(values []float64, starts []int) (mean, half float64) {
	mean, half = stats.MeanInterval(values)
	if excess := make([]float64, len(starts)-1); len(excess) > 1 {
		for game := range excess {
			own := values[starts[game]:starts[game+1]]
			excess[game] = (floats.Sum(own) - mean*float64(len(own))) * float64(len(excess)) / float64(len(values))
		}
		_, half = stats.MeanInterval(excess)
	}
	return mean, half
}
