package shogi

import (
	"math/rand/v2"

	"github.com/sentei/sentei/games"
)

// A position's key is the exclusive or of the keys of its board and its turn,
// plus a key for each piece in hand. Adding them spares a key for each count.
var (
	pieceKeys [pieceSlots][squareSlots]uint64
	handKeys  [2][8]uint64
)

const goteToMoveKey = 0x9e3779b97f4a7c15

func init() {
	// PCG is a fixed algorithm, so keys are the same in every process.
	random := rand.NewPCG(9, 9)
	for _, side := range []games.Side{sente, gote} {
		for kind := pawn; kind < kindCount; kind++ {
			for s := range squareCount {
				pieceKeys[games.NewPiece(side, kind)][s] = random.Uint64()
			}
		}
		for kind := pawn; kind <= gold; kind++ {
			handKeys[side][kind] = random.Uint64()
		}
	}
}
