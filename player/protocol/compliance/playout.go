package compliance

import (
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/games"
)

// opening is random, and so in no engine's book.
func (c *checker) opening(plies int) games.Record {
	line, _ := c.playout(0, plies, false)
	return line
}

// playout returns a random game that is not over, and the plies after which a side is
// in check. With toMate it ends before the first mate that it finds, as Outcome then says.
func (c *checker) playout(seed uint64, plies int, toMate bool) (line games.Record, checks []int) {
	line.Start = c.game.Start()
	p, random := line.Start.Clone(), rand.New(rand.NewPCG(seed, 0))
	for len(line.Moves) < plies {
		moves, before := p.Moves(games.All, nil), slices.Clone(board(p))
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		chosen, most := games.NoMove, 0
		for _, move := range moves {
			p.Make(move)
			// Castling and en passant change more squares, and are what new engines get wrong.
			outcome, changed := p.Outcome(), 2
			if outcome.Result == games.Undecided {
				changed = max(changed, differences(before, board(p)))
			}
			p.Unmake()
			if toMate && outcome.Ending == games.Checkmate {
				line.Outcome = outcome
				return line, checks
			}
			if outcome.Result == games.Undecided && changed > most {
				chosen, most = move, changed
			}
		}
		if chosen == games.NoMove {
			break
		}
		if line.Moves = append(line.Moves, chosen); p.Make(chosen).InCheck {
			checks = append(checks, len(line.Moves))
		}
	}
	return line, checks
}

// board is empty for a game that does not show its own.
func board(p games.Position) []games.Piece {
	if mailbox, ok := p.(games.Mailbox); ok {
		return mailbox.Board()
	}
	return nil
}

func differences(a, b []games.Piece) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}
