package shogi

import (
	"math/rand/v2"

	"github.com/sentei/sentei/games"
)

// A position's key is the exclusive or of the keys of its board and its turn,
// plus a key for each piece in hand. Adding them spares a key for each count.
var (
	boardKeys [2]keyTable
	// handChanges is indexed by the mover, and by the kind that it captures or 16 plus the kind that it drops.
	handChanges [2][32]handChange
)

// keyTable holds the keys of one side's pieces, by kind and square as the low bits of a move hold
// them. It is zero for no kind, and for the origin of a drop.
type keyTable [16 * squareSlots]uint64

// handChange is what a move adds to a hand and to its key.
type handChange struct {
	pieces hand
	key    uint64
}

const kindField = 15 * pieceUnit

func (t *keyTable) of(kind games.Kind, s games.Square) *uint64 {
	return &t[games.Move(kind&15)*pieceUnit|games.Move(s&127)]
}

// step returns the change of key as a move's piece leaves its origin and lands.
func (t *keyTable) step(m games.Move) uint64 {
	promotes := m / (promotedUnit / pieceUnit) & (games.Move(promotion) * pieceUnit)
	return t[m&(kindField|127)|promotes] ^ t[m&kindField|m/originUnit&127]
}

// capture returns the key of a move's victim.
func (t *keyTable) capture(m games.Move) uint64 {
	return t[m/(capturedUnit/pieceUnit)&kindField|m&127]
}

func handChangeOf(mover games.Side, m games.Move) *handChange {
	return &handChanges[mover&1][(m/capturedUnit|(m/pieceUnit|16)&dropMask(m))&31]
}

// boardKeyAfter returns the key of the board after the side to move has made a move.
func (p *position) boardKeyAfter(m games.Move) uint64 {
	us := uint(p.side) & 1
	return p.now.boardKey ^ goteToMoveKey ^ boardKeys[us].step(m) ^ boardKeys[us^1].capture(m)
}

// dropMask has all bits set for a drop, and none for any other move.
func dropMask(m games.Move) games.Move { return games.Move(int32(m<<2) >> 31) }

const goteToMoveKey = 0x9e3779b97f4a7c15

func init() {
	// PCG is a fixed algorithm, so keys are the same in every process.
	random := rand.NewPCG(9, 9)
	for _, side := range []games.Side{sente, gote} {
		for kind := pawn; kind < kindCount; kind++ {
			for s := range squareCount {
				*boardKeys[side].of(kind, games.Square(s)) = random.Uint64()
			}
		}
		for kind := pawn; kind <= gold; kind++ {
			changes, key := &handChanges[side], random.Uint64()
			changes[kind], changes[16+kind] = handChange{handOf(kind), key}, handChange{-handOf(kind), -key}
			changes[kind+promotion] = changes[kind]
		}
	}
}
