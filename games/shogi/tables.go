package shogi

import (
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// tally packs a score and a danger level into one number, so that one addition
// sums both.
type tally int32

func newTally(score, level int16) tally { return tally(score) + tally(level)<<16 }

func (t tally) score() int { return int(int16(t)) }

func (t tally) level() int { return int(t+1<<15) >> 16 }

// offsetSlots has room for 17 by 17 offsets, and beyond them for the zeros that
// NoSquare leads to, as an absent king's square or as a drop's origin.
const offsetSlots = 1024

// rowPadding keeps the rows of a table from sharing the same sets of the cache.
const rowPadding = 80

// scoreTables is the weights, laid out for the evaluator.
type scoreTables struct {
	*weights
	// placed is material and square together, for Sente.
	placed [pieceSlots][squareSlots]int32
	// around is a piece's tally for the side of a king, by its offset from it.
	around [2][pieceSlots][offsetSlots + rowPadding]tally
	// held is the score of pieces in hand, and the level that they add to the
	// enemy king's.
	held [king][handCounts]tally
	// A piece's offset is grid of its square plus origin of the king's.
	grid, origin [squareSlots]uint16
}

func formulaEvaluation() games.Evaluation {
	tables := sync.OnceValue(func() *scoreTables { return layOut(formulaWeights()) })
	return games.Evaluation{
		Name:        evalnet.FormulaName,
		Fingerprint: formulaRevision,
		New:         func() games.Evaluator { return &evaluator{scoreTables: tables()} },
	}
}

func layOut(w *weights) *scoreTables {
	t := &scoreTables{weights: w}
	const centre = kingRank*offsetRanks + kingRank
	for s := range games.Square(squareCount) {
		t.grid[s] = uint16(fileOf(s)*offsetRanks + rankOf(s))
		t.origin[s] = centre - t.grid[s]
	}
	t.origin[games.NoSquare], t.grid[games.NoSquare] = offsetRanks*offsetRanks, offsetRanks*offsetRanks

	for kind := pawn; kind < kindCount; kind++ {
		sentes, gotes := games.NewPiece(sente, kind), games.NewPiece(gote, kind)
		for s := range games.Square(squareCount) {
			score := int32(w.material[kind] + w.square[kind][s])
			t.placed[sentes][s], t.placed[gotes][rotate(s)] = score, -score
		}
		for i := range offsetRanks * offsetRanks {
			row, file, turned := i%offsetRanks, abs(i/offsetRanks-kingRank), 2*centre-i
			friend := newTally(w.guard[kind][row][file], -w.shelter[kind][row][file])
			foe := newTally(-w.assault[kind][row][file], w.pressure[kind][row][file])
			t.around[sente][sentes][i], t.around[gote][gotes][turned] = friend, friend
			t.around[gote][sentes][i], t.around[sente][gotes][turned] = foe, foe
		}
	}
	for kind := pawn; kind <= gold; kind++ {
		for n := range handCounts {
			t.held[kind][n] = newTally(w.hand[kind][n], w.handPressure[kind][n])
		}
	}
	return t
}

// offset returns the index in around of a square, for a king on home.
func (t *scoreTables) offset(home, s games.Square) uint16 {
	return (t.grid[s&127] + t.origin[home&127]) % offsetSlots
}

func (t *scoreTables) handTally(h hand) tally {
	return t.held[pawn][h>>(8*pawn)%handCounts] + t.held[lance][h>>(8*lance)%handCounts] +
		t.held[knight][h>>(8*knight)%handCounts] + t.held[silver][h>>(8*silver)%handCounts] +
		t.held[bishop][h>>(8*bishop)%handCounts] + t.held[rook][h>>(8*rook)%handCounts] +
		t.held[gold][h>>(8*gold)%handCounts]
}
