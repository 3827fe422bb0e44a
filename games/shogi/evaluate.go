package shogi

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// evaluator implements games.Evaluator and games.Estimator. The terms that
// depend on one piece and a king are kept as sums by ply. Hands, slides and the
// danger to each king are added on each call.
type evaluator struct {
	*scoreTables
	frames [frameCount]frame
}

const (
	frameCount = 256
	// maxCatchUp is the number of moves beyond which it is quicker to start anew.
	maxCatchUp = 6
)

// frame holds the sums for a board. Its key says which, so frames left by
// other lines and other games do no harm.
type frame struct {
	boardKey uint64
	placed   int32
	around   [2]tally
}

func (e *evaluator) frame(ply int) *frame { return &e.frames[uint(ply)%frameCount] }

// Evaluate implements games.Evaluator.
func (e *evaluator) Evaluate(current games.Position) games.Score {
	return min(max(e.score(current.(*position)), -games.MaxEval), games.MaxEval)
}

func (e *evaluator) score(p *position) games.Score {
	sums := e.catchUp(p)
	us, them := p.side&1, p.side&1^1
	ours := e.handTally(p.now.hands[us]) + e.slides(p, us)
	theirs := e.handTally(p.now.hands[them]) + e.slides(p, them)

	score := int(sums.placed)*(1-2*int(us)) + int(e.tempo) +
		sums.around[us].score() - sums.around[them].score() + ours.score() - theirs.score()
	score += e.dangerTo(p.kings[them], sums.around[them]+ours) * (64 + int(e.initiative)) >> 6
	return score - e.dangerTo(p.kings[us], sums.around[us]+theirs)
}

func (t *scoreTables) dangerTo(home games.Square, sum tally) int {
	if home == games.NoSquare {
		return 0
	}
	return int(t.danger[min(max(sum.level()+int(t.baseLevel), 0), dangerLevels-1)])
}

// slidesPortable rates the freedom of side's bishops and rooks, and their aim at the
// enemy king.
func (t *scoreTables) slidesPortable(p *position, side games.Side) (sum tally) {
	for pieces := p.set(diagonalSet).and(p.pieces(side)); pieces.any(); pieces = pieces.rest() {
		squares := bishopAttacks(pieces.first(), p.occupied())
		// The words of a set of one colour cannot overlap.
		sum += tally(t.mobility[0][squares.without(p.pieces(side)).countNear()&(mobilityCounts-1)])
		if target := p.king(side.Other()); squares.meets(vicinityTable[target&127]) {
			sum += t.aim(squares, target)
		}
	}
	for pieces := p.set(straightSet).and(p.pieces(side)); pieces.any(); pieces = pieces.rest() {
		squares := rookAttacks(pieces.first(), p.occupied())
		sum += tally(t.mobility[1][squares.without(p.pieces(side)).count()&(mobilityCounts-1)])
		if target := p.king(side.Other()); squares.meets(vicinityTable[target&127]) {
			sum += t.aim(squares, target)
		}
	}
	return sum
}

func (t *scoreTables) aim(squares bitboard, target games.Square) tally {
	return tally(squares.and(ring(target)).countNear())*t.hits[0] +
		tally(squares.and(vicinityTable[target&127]).countNear())*t.hits[1]
}

// catchUp returns the sums for p, from those of the nearest earlier ply that
// has them.
func (e *evaluator) catchUp(p *position) *frame {
	ply := p.ply
	for e.frame(ply).boardKey != p.states[ply].boardKey {
		if ply == 0 || p.ply-ply == maxCatchUp || p.states[ply].move.Piece() == king {
			return e.refresh(p)
		}
		ply--
	}
	sums := e.frame(ply)
	for ; ply < p.ply; ply++ {
		next, after := e.frame(ply+1), &p.states[ply+1]
		*next = *sums
		next.boardKey = after.boardKey
		if m := after.move; m != games.NoMove {
			e.apply(next, p, p.side^games.Side(p.ply-ply)&1, m)
		}
		sums = next
	}
	return sums
}

// apply changes the sums by a move, with the kings where p has them.
func (t *scoreTables) apply(sums *frame, p *position, mover games.Side, m games.Move) {
	sentes, gotes := t.kingCells(p)
	from, to, owner := uint(m.From()), uint(m.To()), uint(mover&1)*otherSides
	add := func(piece, s uint, sign int32) {
		own := &t.pieces[piece%pieceSlots]
		sums.placed += sign * own.placed[s]
		sums.around[sente] += tally(sign) * own.around[sentes[s]]
		sums.around[gote] += tally(sign) * t.pieces[(piece^otherSides)%pieceSlots].around[gotes[s]]
	}
	add(owner|uint(landed(m)), to, 1)
	add(owner|uint(m.Piece()), from, -1)
	if m.Captured() != 0 {
		add(owner^otherSides|uint(m.Captured()), to, -1)
	}
}

// refresh adds up the sums for p from its board.
func (e *evaluator) refresh(p *position) *frame {
	t := e.scoreTables
	sums, occupied := e.frame(p.ply), p.occupied()
	*sums = frame{boardKey: p.now.boardKey}
	t.addUp(sums, p, occupied.lo, 0)
	t.addUp(sums, p, occupied.hi, lowSquares)
	// With the parent's sums, the other moves from there need no refresh.
	if m := p.now.move; p.ply > 0 && m.Piece() != king {
		var change frame
		if m != games.NoMove {
			t.apply(&change, p, p.side^1, m)
		}
		*e.frame(p.ply - 1) = frame{
			p.states[p.ply-1].boardKey, sums.placed - change.placed,
			[2]tally{sums.around[sente] - change.around[sente], sums.around[gote] - change.around[gote]},
		}
	}
	return sums
}

// addUp adds the pieces in one word of a set, whose bit 0 is square first.
func (t *scoreTables) addUp(sums *frame, p *position, word uint64, first int) {
	sentes, gotes := t.kingCells(p)
	placed, aroundSente, aroundGote := sums.placed, sums.around[sente], sums.around[gote]
	for ; word != 0; word &= word - 1 {
		s := (first + bits.TrailingZeros64(word)) & 127
		piece := uint(p.board[s]) % pieceSlots
		placed += t.pieces[piece].placed[s]
		aroundSente += t.pieces[piece].around[sentes[s]]
		aroundGote += t.pieces[piece^otherSides].around[gotes[s]]
	}
	sums.placed, sums.around = placed, [2]tally{aroundSente, aroundGote}
}

// Gain implements games.Estimator. It leaves out slides and danger, and how a
// king's move changes the other pieces' offsets.
func (e *evaluator) Gain(current games.Position, m games.Move) games.Score {
	p := current.(*position)
	var change frame
	e.apply(&change, p, p.side, m)
	gain := (int(change.placed) + (change.around[sente] - change.around[gote]).score()) * (1 - 2*int(p.side))
	held := p.now.hands[p.side&1]
	if m.IsDrop() {
		return gain - e.lastInHand(held, m.Piece())
	}
	if captured := m.Captured(); captured != 0 {
		gain += e.lastInHand(held+handOf(captured), captured)
	}
	return gain
}

// lastInHand is what the last piece of a kind adds to a hand.
func (t *scoreTables) lastInHand(held hand, kind games.Kind) int {
	scores, n := &t.held[demote(kind)], uint(held.count(kind))
	return (scores[n%handCounts] - scores[(n-1)%handCounts]).score()
}
