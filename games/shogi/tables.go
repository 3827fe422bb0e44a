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

// A cell numbers a piece's offset from a king, as the king's side sees it, with left and right alike.
// Cell 0 holds zeros. NoSquare leads to it, as an absent king's square or as a drop's origin.
type cells [squareSlots]uint8

// pieceScores is what a piece scores by itself and a king.
type pieceScores struct {
	// placed is material and square together, for Sente.
	placed [squareSlots]int32
	// around is the tally for the side of a king, by the piece's cell. A piece counts as
	// Sente's if it is that king's, which halves what the cache must hold.
	around [256]tally
	// The blank keeps the rows from sharing the same sets of the cache.
	_ [16]int32
}

// scoreTables is the weights, laid out for the evaluator.
type scoreTables struct {
	*weights
	pieces [pieceSlots]pieceScores
	// held is the score of pieces in hand, and the level that they add to the
	// enemy king's.
	held [king][handCounts]tally
	// hits is the tally of a slider's attack on a square within one step of the enemy king, and within two.
	hits [2]tally
	// cells is indexed by a king's side and square.
	cells [2][squareSlots]cells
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
	t.hits = [2]tally{newTally(w.slideNear[0], w.slidePressure[0]), newTally(w.slideNear[1], w.slidePressure[1])}
	cell := func(row, file int) uint8 { return uint8(1 + file*offsetRanks + row) }
	for home := range games.Square(squareCount) {
		for s := range games.Square(squareCount) {
			c := cell(rankOf(s)-rankOf(home)+kingRank, abs(fileOf(s)-fileOf(home)))
			t.cells[sente][home][s], t.cells[gote][rotate(home)][rotate(s)] = c, c
		}
	}
	for kind := pawn; kind < kindCount; kind++ {
		sentes, gotes := &t.pieces[games.NewPiece(sente, kind)], &t.pieces[games.NewPiece(gote, kind)]
		for s := range games.Square(squareCount) {
			score := int32(w.material[kind] + w.square[kind][s])
			sentes.placed[s], gotes.placed[rotate(s)] = score, -score
		}
		for row := range offsetRanks {
			for file := range boardSide {
				// The opponent's weights are by the offset as that side sees it.
				turned := offsetRanks - 1 - row
				sentes.around[cell(row, file)] = newTally(w.guard[kind][row][file], -w.shelter[kind][row][file])
				gotes.around[cell(turned, file)] = newTally(-w.assault[kind][row][file], w.pressure[kind][row][file])
			}
		}
	}
	for kind := pawn; kind <= gold; kind++ {
		for n := range handCounts {
			t.held[kind][n] = newTally(w.hand[kind][n], w.handPressure[kind][n])
		}
	}
	return t
}

func (t *scoreTables) kingCells(p *position) (sentes, gotes *cells) {
	return &t.cells[sente][p.kings[sente]&127], &t.cells[gote][p.kings[gote]&127]
}

// otherSides turns a piece into the opponent's of the same kind.
const otherSides = 32

func (t *scoreTables) handTally(h hand) tally {
	return t.held[pawn][h>>(8*pawn)%handCounts] + t.held[lance][h>>(8*lance)%handCounts] +
		t.held[knight][h>>(8*knight)%handCounts] + t.held[silver][h>>(8*silver)%handCounts] +
		t.held[bishop][h>>(8*bishop)%handCounts] + t.held[rook][h>>(8*rook)%handCounts] +
		t.held[gold][h>>(8*gold)%handCounts]
}
