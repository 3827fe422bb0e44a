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

// slides rates the freedom of side's bishops and rooks, and their aim at the
// enemy king.
func (t *scoreTables) slides(p *position, side games.Side) tally {
	ours, occupied, target := p.pieces(side), p.occupied(), p.king(side.Other())
	inner, outer := ring(target), vicinityTable[target&127]
	var mobility int16
	var innerHits, outerHits int
	for pieces := p.set(diagonalSet).and(ours); pieces.any(); pieces = pieces.rest() {
		squares := bishopAttacks(pieces.first(), occupied)
		mobility += t.mobility[0][squares.without(ours).count()&(mobilityCounts-1)]
		innerHits += squares.and(inner).countNear()
		outerHits += squares.and(outer).countNear()
	}
	for pieces := p.set(straightSet).and(ours); pieces.any(); pieces = pieces.rest() {
		squares := rookAttacks(pieces.first(), occupied)
		mobility += t.mobility[1][squares.without(ours).count()&(mobilityCounts-1)]
		innerHits += squares.and(inner).countNear()
		outerHits += squares.and(outer).countNear()
	}
	return tally(mobility) + tally(innerHits)*newTally(t.slideNear[0], t.slidePressure[0]) +
		tally(outerHits)*newTally(t.slideNear[1], t.slidePressure[1])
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

// apply changes the sums by a move, with the kings where p has them. It needs no
// branches, because the tables are zero for NoSquare and for no piece.
func (t *scoreTables) apply(sums *frame, p *position, mover games.Side, m games.Move) {
	senteKing, goteKing, from, to := p.kings[sente], p.kings[gote], m.From(), m.To()
	lifted, put := games.NewPiece(mover, m.Piece())&63, games.NewPiece(mover, landed(m))&63
	taken := games.NewPiece(mover.Other(), m.Captured()) & 63
	sums.placed += t.placed[put][to] - t.placed[lifted][from] - t.placed[taken][to]
	around, left, entered := &t.around[sente], t.offset(senteKing, from), t.offset(senteKing, to)
	sums.around[sente] += around[put][entered] - around[taken][entered] - around[lifted][left]
	around, left, entered = &t.around[gote], t.offset(goteKing, from), t.offset(goteKing, to)
	sums.around[gote] += around[put][entered] - around[taken][entered] - around[lifted][left]
}

// refresh adds up the sums for p from its board.
func (e *evaluator) refresh(p *position) *frame {
	t := e.scoreTables
	senteOrigin, goteOrigin := t.origin[p.kings[sente]&127], t.origin[p.kings[gote]&127]
	var placed int32
	var aroundSente, aroundGote tally
	for half := range p.words {
		for word := p.words[half][senteSet] | p.words[half][goteSet]; word != 0; word &= word - 1 {
			s := (half*lowSquares + bits.TrailingZeros64(word)) & 127
			piece, cell := p.board[s]&63, t.grid[s]
			placed += t.placed[piece][s]
			aroundSente += t.around[sente][piece][(cell+senteOrigin)%offsetSlots]
			aroundGote += t.around[gote][piece][(cell+goteOrigin)%offsetSlots]
		}
	}
	sums := e.frame(p.ply)
	*sums = frame{p.now.boardKey, placed, [2]tally{aroundSente, aroundGote}}
	// With the parent's sums, the other moves from there need no refresh.
	if m := p.now.move; p.ply > 0 && m.Piece() != king {
		var change frame
		if m != games.NoMove {
			t.apply(&change, p, p.side^1, m)
		}
		*e.frame(p.ply - 1) = frame{
			p.states[p.ply-1].boardKey, placed - change.placed,
			[2]tally{aroundSente - change.around[sente], aroundGote - change.around[gote]},
		}
	}
	return sums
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
