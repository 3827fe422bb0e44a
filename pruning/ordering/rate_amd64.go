//go:build !purego

package ordering

import "github.com/sentei/sentei/games"

// rate fills keys, which is as long as q.Moves. The compiler runs out of registers
// in the portable loop, and takes twice the instructions.
func (s *Model) rate(q *Quiets, keys []int32) {
	if count := min(len(keys), games.MaxMoves); count > 0 {
		rateMoves(s, q, &q.Moves[0], &keys[0], count)
	}
}

//go:noescape
func rateMoves(s *Model, q *Quiets, moves *games.Move, keys *int32, count int)
