package shogi

import "github.com/sentei/sentei/games"

// Offsets from a king run over 17 ranks, with the king's own in the middle and
// lower numbers towards the opponent of the piece's owner, and over 9 files,
// since left and right count alike.
const (
	offsetRanks = 2*boardSide - 1
	kingRank    = boardSide - 1
)

const (
	// handCounts and mobilityCounts pad tables so that a masked index fits.
	handCounts     = 64
	mobilityCounts = 32
	dangerLevels   = 128
)

type offsetTable [kindCount][offsetRanks][boardSide]int16

// weights holds every number of the evaluator, as Sente sees the board. Some
// are scores, and some are levels: those add up to an index into danger.
type weights struct {
	material [kindCount]int16
	// hand is the score for holding a number of pieces of a kind.
	hand [king][handCounts]int16
	// square is the score for where a piece stands, the king included.
	square [kindCount][squareCount]int16
	// guard and assault are scores by offset from the own and the enemy king.
	guard, assault offsetTable
	// mobility is the score for the number of squares that a bishop or horse,
	// and a rook or dragon, can slide to.
	mobility [2][mobilityCounts]int16
	// slideNear is the score for each such square within one step of the enemy
	// king, and again for each within two.
	slideNear [2]int16

	// shelter lowers the level of a piece's own king. Pressure, handPressure
	// and slidePressure raise the enemy king's, from baseLevel.
	shelter, pressure offsetTable
	handPressure      [king][handCounts]int16
	slidePressure     [2]int16
	baseLevel         int16
	// danger is what a king at each level costs its side.
	danger [dangerLevels]int16
	// initiative is the share of the enemy king's danger, in 64ths, that the
	// mover gains on top for being able to strike first.
	initiative int16
	tempo      int16
}

// formulaRevision must change when the formulas or the evaluator's code do.
const formulaRevision = "formula-1"

// formulaWeights sets the weights from general principles of shogi. Training
// starts here. The castling and guard terms make kings castle in self-play.
func formulaWeights() *weights {
	w := &weights{
		slideNear:     [2]int16{12, 4},
		slidePressure: [2]int16{3, 1},
		baseLevel:     12,
		initiative:    10,
		tempo:         20,
	}
	for kind := pawn; kind < kindCount; kind++ {
		w.material[kind] = int16(boardValue[kind])
		for s := range games.Square(squareCount) {
			w.square[kind][s] = int16(squareScore(kind, abs(fileOf(s)-boardSide/2), boardSide-1-rankOf(s)))
		}
		if kind != king {
			w.setOffsets(kind)
		}
	}
	for kind := pawn; kind <= gold; kind++ {
		w.setHand(kind)
	}
	for squares := range mobilityCounts {
		// The first free squares matter most.
		w.mobility[0][squares] = int16(150*squares/(squares+10) - 40)
		w.mobility[1][squares] = int16(150*squares/(squares+14) - 45)
	}
	for level := range dangerLevels {
		// Attackers multiply each other's force, until the king is lost anyway.
		const knee = 60
		w.danger[level] = int16(min(level, knee)*min(level, knee)/5 + max(level-knee, 0)*12)
	}
	return w
}

// setHand makes each further piece of a kind worth less than the one before.
func (w *weights) setHand(kind games.Kind) {
	force := [king]int{pawn: 1, lance: 3, knight: 4, silver: 6, gold: 7, bishop: 6, rook: 9}[kind]
	first, decline := handValue(kind), boardValue[kind]/12
	if kind == pawn {
		// Most tactics need one pawn to drop.
		first += 15
		decline = 10
	}
	for n := 1; n <= maxSets*fullSet[kind]; n++ {
		w.hand[kind][n] = w.hand[kind][n-1] + int16(max(first-(n-1)*decline, boardValue[kind]/2))
		w.handPressure[kind][n] = w.handPressure[kind][n-1] + int16((force+n/2)/n)
	}
}

// squareScore rates a square by its distance from the centre file, and by the
// number of ranks between it and the owner's back rank.
func squareScore(kind games.Kind, flank, advance int) int {
	switch kind {
	case king:
		return kingPlacement(flank, advance)
	case pawn:
		// Pawns gain space, least on the edge. One dropped at home is passive.
		return (min(advance, 6) - 2) * (7 - flank*flank/4)
	case lance:
		// A lance is best low down, where it has the most squares ahead.
		return -6 * advance
	case knight:
		// It cannot go back, so it is no better off beyond the third rank.
		return 5*min(advance, 2) - 16*(flank/4)
	case silver:
		// Silvers lead the attack, through the middle of the board.
		return 9*min(advance, 4) - 10*max(advance-6, 0) - 20*(flank/4)
	case gold:
		// Golds stay near home, off the back rank and the edge.
		return 8*min(advance, 1) - 7*max(advance-2, 0) - 20*(flank/4)
	case bishop:
		return -2 * flank
	case rook, dragon:
		// A rook belongs behind its pawns, or inside the enemy camp.
		return 25*(advance/6) - 12*int(flag(advance == 2 || advance == 4))
	case horse:
		return -4 * flank
	}
	// A piece that moves as a gold loses half its squares on the last rank.
	return -20*(advance/8) - 15*(flank/4)
}

// kingPlacement sends the king to a flank on the two lowest ranks. The middle
// ranks are the most dangerous, and the enemy camp is safe again.
func kingPlacement(flank, advance int) int {
	const peak = 4
	exposure := 55*min(max(advance-1, 0), peak-1) - 45*min(max(advance-peak, 0), 3)
	// The first two steps must outweigh the golds that the king leaves behind.
	castle := 36*min(flank, 2) + 32*min(flank, 3) - 12*(flank/4)
	return castle - exposure + 8*int(flag(advance == 1 && flank >= 2))
}

// setOffsets rates a piece by the squares near each king that its steps cover,
// and by how near it stands. Slides are left to the mobility terms.
func (w *weights) setOffsets(kind games.Kind) {
	general := kind == silver || setsOfKind[0][kind] == goldSet
	for row := range offsetRanks {
		for file := range boardSide {
			rank := row - kingRank
			distance := max(file, abs(rank))
			var guard, assault, shelter, pressure int
			for _, step := range movements[kind].steps {
				d := max(abs(file+step.file), abs(rank+step.rank), 1)
				guard += falloff(5, d)
				assault += falloff(16, d)
				shelter += int(flag(d == 1))
				pressure += falloff(4, 2*d-1)
			}
			switch {
			case general:
				// A general far from both kings takes no part in the game. A
				// castle needs its generals beside or in front of the king.
				guard += falloff(22, distance) - 15 - 9*int(flag(rank > 1))
				assault += 4 * (boardSide/2 - distance)
			case kind == horse:
				guard += falloff(18, distance)
			case kind == rook:
				// The rook draws the fight, so the king keeps away from it.
				guard -= 9 * max(3-distance, 0)
				assault += falloff(18, file+1)
			case kind == pawn && file <= 1 && rank < 0:
				// Pawns roof the king, and the enemy's roof is where to push.
				guard += falloff(10, max(-rank-1, 1))
				shelter += int(flag(rank >= -2))
			case kind == pawn && file <= 1:
				assault += falloff(24, max(rank-1, 1))
			case kind == lance && file <= 1 && rank > 0:
				assault += 30 - 10*file
				pressure += 2
			case kind == lance && file <= 2 && rank >= -1, kind == knight && distance <= 2:
				guard += 7
			}
			w.guard[kind][row][file], w.assault[kind][row][file] = int16(guard), int16(assault)
			w.shelter[kind][row][file], w.pressure[kind][row][file] = int16(shelter), int16(pressure)
		}
	}
}

// falloff halves a value for each step of distance beyond the first.
func falloff(value, distance int) int { return value >> max(distance-1, 0) }

func abs(x int) int { return max(x, -x) }
