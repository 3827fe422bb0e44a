package search

import "github.com/sentei/sentei/games"

// usualUnrest is about the unrest at which a search ends, and so leaves a move's time alone.
const usualUnrest = 40

// noExpectation stands for the last scores before a game's first move. No score falls below it.
var noExpectation = [2]games.Score{-games.Infinity, -games.Infinity}

// pace follows the iterations of one search, to tell how much time its move deserves.
type pace struct {
	// expected is the score of the side's last move.
	expected games.Score
	best     games.Move
	// unrest gains 100 when the best move changes, and loses a third with each iteration.
	unrest int
}

// after takes note of an iteration, and returns the percentage of its usual time that the move deserves: more if
// other moves were hard to refute, the best move has lately changed, or the score is below what was expected.
func (c *pace) after(r *root, nodes uint64, p *params) int {
	const pawn = 100
	best := &r.moves[0]
	if c.unrest = c.unrest * 2 / 3; best.move != c.best {
		c.best, c.unrest = best.move, c.unrest+100
	}
	others := nodes - min(best.nodes, nodes)
	doubt := 100 + p.TimeDoubt*int(100*others/max(nodes, 1))/100
	fall := min(max(c.expected-r.lines[0].score, 0), pawn)
	return doubt * (100 + p.TimeChange*(c.unrest-usualUnrest)/100 + p.TimeFall*fall/pawn) / 100
}
