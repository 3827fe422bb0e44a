package records

import "github.com/sentei/sentei/games"

// Replayer finds the final positions of one game's records. Where the game
// allows, it plays them all on one board: a new one, with room for a search's
// history, costs more than a game's moves. Its zero value works.
type Replayer struct{ board resettable }

type resettable interface {
	games.Position
	ResetTo(games.Position)
}

// Final is [games.Record.Final], but the position lasts only until the next call.
func (r *Replayer) Final(record games.Record) games.Position {
	if r.board == nil {
		final := record.Final()
		r.board, _ = final.(resettable)
		return final
	}
	r.board.ResetTo(record.Start)
	for _, m := range record.Moves {
		r.board.Make(m)
	}
	return r.board
}
