package shogi

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

// Where each of the fittable tables starts among the stored weights.
const (
	offsetSize = int(kindCount) * offsetRanks * boardSide
	handSize   = int(king) * handCounts

	materialAt      = 0
	handAt          = materialAt + int(kindCount)
	handPressureAt  = handAt + handSize
	squaresAt       = handPressureAt + handSize
	guardAt         = squaresAt + int(kindCount)*squareCount
	assaultAt       = guardAt + offsetSize
	shelterAt       = assaultAt + offsetSize
	pressureAt      = shelterAt + offsetSize
	mobilityAt      = pressureAt + offsetSize
	slideNearAt     = mobilityAt + 2*mobilityCounts
	slidePressureAt = slideNearAt + 2
	baseLevelAt     = slidePressureAt + 2
	initiativeAt    = baseLevelAt + 1
	tempoAt         = initiativeAt + 1
	weightCount     = tempoAt + 1
)

// exchangeWith calls move with each fittable table, and its place in stored.
func (w *weights) exchangeWith(stored []int16, move func(own, stored []int16)) {
	move(w.material[:], stored[materialAt:])
	for kind := range int(king) {
		move(w.hand[kind][:], stored[handAt+kind*handCounts:])
		move(w.handPressure[kind][:], stored[handPressureAt+kind*handCounts:])
	}
	for kind := range int(kindCount) {
		move(w.square[kind][:], stored[squaresAt+kind*squareCount:])
		for i, table := range []*offsetTable{&w.guard, &w.assault, &w.shelter, &w.pressure} {
			for row := range offsetRanks {
				move(table[kind][row][:], stored[guardAt+i*offsetSize+(kind*offsetRanks+row)*boardSide:])
			}
		}
	}
	move(w.mobility[0][:], stored[mobilityAt:])
	move(w.mobility[1][:], stored[mobilityAt+mobilityCounts:])
	move(w.slideNear[:], stored[slideNearAt:])
	move(w.slidePressure[:], stored[slidePressureAt:])
}

// Tables implements evalnet.Evaluator.
func (e *evaluator) Tables() []int16 {
	stored := make([]int16, weightCount)
	e.exchangeWith(stored, func(own, stored []int16) { copy(stored, own) })
	stored[baseLevelAt], stored[initiativeAt], stored[tempoAt] = e.baseLevel, e.initiative, e.tempo
	return stored
}

// With implements evalnet.Evaluator.
func (e *evaluator) With(stored []int16, network *evalnet.Network) func() games.Evaluator {
	w := *e.weights
	w.exchangeWith(stored, func(own, stored []int16) { copy(own, stored) })
	w.baseLevel, w.initiative, w.tempo = stored[baseLevelAt], stored[initiativeAt], stored[tempoAt]
	tables := layOut(&w)
	if network == nil {
		return func() games.Evaluator { return &evaluator{scoreTables: tables} }
	}
	layout := e.Layout(network.Shape)
	return func() games.Evaluator {
		stack := evalnet.NewStack(network, layout)
		return &networkEvaluator{evaluator{scoreTables: tables}, stack, make([]uint16, 0, mostMotifs)}
	}
}

// Slopes implements evalnet.Evaluator.
func (e *evaluator) Slopes(current games.Position, list []evalnet.Slope) []evalnet.Slope {
	p := current.(*position)
	add := func(weight int, value float32) {
		if value != 0 {
			list = append(list, evalnet.Slope{Weight: int32(weight), Value: value})
		}
	}
	// perLevel is what a level more at each side's king gives the mover.
	var signs, perLevel [2]float32
	signs[p.side], signs[p.side.Other()] = 1, -1
	for side := range games.Side(2) {
		home, foe := p.kings[side], side.Other()
		sum := e.catchUp(p).around[side] + e.handTally(p.now.hands[foe]) + e.slides(p, foe)
		const nudge = 3
		rise := e.dangerTo(home, sum+newTally(0, nudge)) - e.dangerTo(home, sum-newTally(0, nudge))
		perLevel[side] = -signs[side] * float32(rise) / (2 * nudge)
		if side != p.side {
			perLevel[side] *= 1 + float32(e.initiative)/64
			add(initiativeAt, float32(e.dangerTo(home, sum))/64)
		}
	}
	add(baseLevelAt, perLevel[sente]+perLevel[gote])
	add(tempoAt, 1)

	for pieces := p.occupied(); pieces.any(); pieces = pieces.rest() {
		s := pieces.first()
		side, kind := p.board[s].Side(), int(p.board[s].Kind())
		sign, foe, seen := signs[side], side.Other(), seenBy(side, s)
		// Left and right are alike, so a square and its mirror image learn together.
		add(squaresAt+kind*squareCount+int(seen), sign/2)
		add(squaresAt+kind*squareCount+(boardSide-1-fileOf(seen))*boardSide+rankOf(seen), sign/2)
		if kind == int(king) {
			continue
		}
		add(materialAt+kind, sign)
		offset := func(home games.Square) int {
			home = seenBy(side, home)
			return (kind*offsetRanks+rankOf(seen)-rankOf(home)+kingRank)*boardSide + abs(fileOf(seen)-fileOf(home))
		}
		if home := p.kings[side]; home != games.NoSquare {
			add(guardAt+offset(home), sign)
			add(shelterAt+offset(home), -perLevel[side])
		}
		if home := p.kings[foe]; home != games.NoSquare {
			add(assaultAt+offset(home), sign)
			add(pressureAt+offset(home), perLevel[foe])
		}
	}

	for side := range games.Side(2) {
		sign, foe := signs[side], side.Other()
		for kind := pawn; kind <= gold; kind++ {
			if n := p.now.hands[side].count(kind); n > 0 {
				add(handAt+int(kind)*handCounts+n, sign)
				add(handPressureAt+int(kind)*handCounts+n, perLevel[foe])
			}
		}
		ours, target := p.pieces(side), p.king(foe)
		for line, attacks := range []func(games.Square, bitboard) bitboard{bishopAttacks, rookAttacks} {
			for pieces := p.set(diagonalSet + line).and(ours); pieces.any(); pieces = pieces.rest() {
				squares := attacks(pieces.first(), p.occupied())
				add(mobilityAt+line*mobilityCounts+squares.without(ours).count(), sign)
				for i, near := range []bitboard{ring(target), vicinityTable[target&127]} {
					hits := float32(squares.and(near).count())
					add(slideNearAt+i, sign*hits)
					add(slidePressureAt+i, perLevel[foe]*hits)
				}
			}
		}
	}
	return list
}

// seenBy turns the board so that a side plays as Sente does.
func seenBy(side games.Side, s games.Square) games.Square {
	if side == gote {
		return rotate(s)
	}
	return s
}
