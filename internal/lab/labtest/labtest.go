// Package labtest makes games for the tests of the neural players.
package labtest

import (
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// OneSided returns games with a pattern that is quick to learn. Each side wins
// every other one, and takes the dearest piece whenever it can; the loser takes
// nothing unless it must. All other moves are random.
func OneSided(game *games.Game, count, plies int) []games.Record {
	random, records := rand.New(rand.NewPCG(1, 0)), make([]games.Record, count)
	for i := range records {
		winner, p := games.Side(i%2), game.Start()
		records[i] = games.Record{Start: game.Start(), Outcome: games.Outcome{Result: games.WinFor(winner)}}
		for len(records[i].Moves) < plies && p.Outcome().Result == games.Undecided {
			best, most := games.NoMove, -games.Infinity
			for _, m := range p.Moves(games.All, nil) {
				liking := game.Kinds[m.Captured()].Value
				if p.Side() != winner {
					liking = -liking
				}
				if liking += random.IntN(50); liking > most {
					best, most = m, liking
				}
			}
			records[i].Moves = append(records[i].Moves, best)
			p.Make(best)
		}
	}
	return records
}

// Source streams records.
func Source(records []games.Record) training.Source {
	return func(yield func(games.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}
