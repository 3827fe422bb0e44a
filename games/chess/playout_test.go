package chess

import (
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// randomGames yields seeded games of random moves from varied starts.
func randomGames(tb testing.TB, total, plies int) iter.Seq[games.Record] {
	starts := []string{
		startFEN, kiwipete, rookEnding, promotions, shuffled960,
		"1r4kr/1p4p1/8/8/8/8/1P4P1/RK4R1 b KQkq - 0 7", "4k3/2p1p1pp/8/1P1P1P2/p1p3p1/8/PP1P1P1P/R3K2R w KQ - 0 1",
	}
	if testenv.Exhaustive() {
		total *= 20
	}
	return func(yield func(games.Record) bool) {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range total {
			record := games.Record{Start: mustParse(tb, starts[i%len(starts)])}
			p := record.Start.Clone()
			for len(record.Moves) < plies && p.Outcome().Result == games.Undecided {
				moves := p.Moves(games.All, nil)
				m := moves[random.IntN(len(moves))]
				p.Make(m)
				record.Moves = append(record.Moves, m)
			}
			record.Outcome.Result = p.Outcome().Result
			if !yield(record) {
				return
			}
		}
	}
}

// randomPositions yields every position of randomGames, with its history.
func randomPositions(tb testing.TB, total int) iter.Seq[*position] {
	return func(yield func(*position) bool) {
		for record := range randomGames(tb, total, 200) {
			p := record.Start.Clone().(*position)
			for _, m := range record.Moves {
				if p.Make(m); !yield(p) {
					return
				}
			}
		}
	}
}
