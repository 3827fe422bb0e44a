package shogi

import "github.com/sentei/sentei/games"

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
	p := current.(*position)
	sums := e.catchUp(p)
	us, them := p.side&1, p.side&1^1
	ours := e.handTally(p.now.hands[us]) + e.slides(p, us)
	theirs := e.handTally(p.now.hands[them]) + e.slides(p, them)

	score := int(sums.placed)*(1-2*int(us)) + int(e.tempo) +
		sums.around[us].score() - sums.around[them].score() + ours.score() - theirs.score()
	score += e.dangerTo(p.kings[them], sums.around[them]+ours) * (64 + int(e.initiative)) >> 6
	score -= e.dangerTo(p.kings[us], sums.around[us]+theirs)
	return min(max(score, -games.MaxEval), games.MaxEval)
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
			e.apply(next, p.kings, p.side^games.Side(p.ply-ply)&1, m)
		}
		sums = next
	}
	return sums
}

// apply changes the sums by a move that is not a king's.
func (t *scoreTables) apply(sums *frame, kings [2]games.Square, mover games.Side, m games.Move) {
	t.add(sums, kings, games.NewPiece(mover, landed(m)), m.To(), 1)
	if m.IsDrop() {
		return
	}
	t.add(sums, kings, games.NewPiece(mover, m.Piece()), m.From(), -1)
	if m.Captured() != 0 {
		t.add(sums, kings, games.NewPiece(mover.Other(), m.Captured()), m.To(), -1)
	}
}

func (t *scoreTables) add(sums *frame, kings [2]games.Square, piece games.Piece, s games.Square, sign int32) {
	sums.placed += sign * t.placed[piece&63][s&127]
	sums.around[sente] += tally(sign) * t.near(sente, kings[sente], piece, s)
	sums.around[gote] += tally(sign) * t.near(gote, kings[gote], piece, s)
}

// refresh adds up the sums for p from its board.
func (e *evaluator) refresh(p *position) *frame {
	t, senteKing, goteKing := e.scoreTables, p.kings[sente], p.kings[gote]
	var placed int32
	var aroundSente, aroundGote tally
	for pieces := p.occupied(); pieces.any(); pieces = pieces.rest() {
		s := pieces.first()
		piece := p.board[s]
		placed += t.placed[piece&63][s]
		aroundSente += t.near(sente, senteKing, piece, s)
		aroundGote += t.near(gote, goteKing, piece, s)
	}
	sums := e.frame(p.ply)
	*sums = frame{p.now.boardKey, placed, [2]tally{aroundSente, aroundGote}}
	return sums
}

// Gain implements games.Estimator. It leaves out slides and danger, and how a
// king's move changes the other pieces' offsets.
func (e *evaluator) Gain(current games.Position, m games.Move) games.Score {
	p := current.(*position)
	us, held := p.side, p.now.hands[p.side&1]
	gain := e.worth(p, games.NewPiece(us, landed(m)), m.To())
	if m.IsDrop() {
		return gain - e.lastInHand(held, m.Piece())
	}
	gain -= e.worth(p, games.NewPiece(us, m.Piece()), m.From())
	if captured := m.Captured(); captured != 0 {
		gain += e.lastInHand(held+handOf(captured), captured) - e.worth(p, games.NewPiece(us.Other(), captured), m.To())
	}
	return gain
}

// worth is what a piece on a square adds to the mover's score.
func (t *scoreTables) worth(p *position, piece games.Piece, s games.Square) int {
	forSente := int(t.placed[piece&63][s&127]) +
		(t.near(sente, p.kings[sente], piece, s) - t.near(gote, p.kings[gote], piece, s)).score()
	return forSente * (1 - 2*int(p.side))
}

// lastInHand is what the last piece of a kind adds to a hand.
func (t *scoreTables) lastInHand(held hand, kind games.Kind) int {
	scores, n := &t.held[demote(kind)], uint(held.count(kind))
	return (scores[n%handCounts] - scores[(n-1)%handCounts]).score()
}
