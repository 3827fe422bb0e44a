package shogi

import "github.com/sentei/sentei/games"

// offset is a step on the board. Sente advances towards lower ranks.
type offset struct{ file, rank int }

var (
	forward    = []offset{{0, -1}}
	diagonals  = []offset{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	straights  = []offset{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
	goldSteps  = []offset{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {0, 1}}
	directions = []offset{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
)

// movements says how Sente's pieces move.
var movements = [kindCount]struct{ steps, slides []offset }{
	pawn:           {steps: forward},
	lance:          {slides: forward},
	knight:         {steps: []offset{{-1, -2}, {1, -2}}},
	silver:         {steps: []offset{{-1, -1}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}}},
	bishop:         {slides: diagonals},
	rook:           {slides: straights},
	gold:           {steps: goldSteps},
	king:           {steps: directions},
	tokin:          {steps: goldSteps},
	promotedLance:  {steps: goldSteps},
	promotedKnight: {steps: goldSteps},
	promotedSilver: {steps: goldSteps},
	horse:          {steps: straights, slides: diagonals},
	dragon:         {steps: diagonals, slides: straights},
}

// pieceSlots pads tables by piece, as squareSlots does those by square.
const pieceSlots = 64

// Tables that init fills, in place because they are large and sparse.
var (
	squareBits     [squareSlots]bitboard
	reachTable     [pieceSlots][squareSlots]bitboard
	betweenTable   [squareSlots][squareSlots]bitboard
	directionTable [squareSlots][squareSlots]uint8
	rayTable       [squareSlots][16]bitboard
	// sourceTable holds, for each way of moving, the squares from which a
	// side's piece would reach a square on an empty board.
	sourceTable [2][squareSlots][movementSets]bitboard
	// approachTable holds the squares from which a side's pieces might attack a neighbour of a square.
	approachTable [2][squareSlots]struct{ steppers, lances, diagonals, straights bitboard }
	// zoneTable has a bit for each side that promotes on a square.
	zoneTable [squareSlots]uint8
	// vicinityTable holds the squares within two steps of a square.
	vicinityTable [squareSlots]bitboard
	// farTable holds the ranks farthest from a side, by their number.
	farTable [2][4]bitboard
)

func only(s games.Square) bitboard { return squareBits[s&127] }

// reach returns the squares that a piece attacks on an empty board.
func reach(piece games.Piece, from games.Square) bitboard { return reachTable[piece&63][from&127] }

// ring returns a square's neighbours.
func ring(s games.Square) bitboard { return reachTable[king][s&127] }

// between returns the squares strictly between two that share a line.
func between(a, b games.Square) bitboard { return betweenTable[a&127][b&127] }

// direction numbers the way from origin to s, or is 0 if they share no line.
func direction(origin, s games.Square) uint8 { return directionTable[origin&127][s&127] }

// ray returns the squares from origin, exclusive, through s to the edge.
func ray(origin, s games.Square) bitboard { return rayTable[origin&127][direction(origin, s)&15] }

// farRanks returns the n ranks farthest from side.
func farRanks(side games.Side, n int) bitboard { return farTable[side&1][n&3] }

// zone returns the squares on which side promotes.
func zone(side games.Side) bitboard { return farTable[side&1][3] }

// inZone reports whether side promotes on a square.
func inZone(side games.Side, s games.Square) bool { return zoneTable[s&127]>>(side&1)&1 != 0 }

// deadRanks is the number of far ranks on which a kind would have no move.
var deadRanks = [games.MaxKinds]int{pawn: 1, lance: 1, knight: 2}

func init() {
	for s := range games.Square(squareCount) {
		if s < lowSquares {
			squareBits[s].lo = 1 << s
		} else {
			squareBits[s].hi = 1 << (s - lowSquares)
		}
	}
	for s := range games.Square(squareCount) {
		fillLines(s)
		fillReach(s)
		zoneTable[s] = flag(rankOf(s) < 3)<<sente | flag(rankOf(rotate(s)) < 3)<<gote
		for n := rankOf(s) + 1; n < len(farTable[sente]); n++ {
			farTable[sente][n] = farTable[sente][n].or(only(s))
			farTable[gote][n] = farTable[gote][n].or(only(rotate(s)))
		}
	}
	for s := range games.Square(squareCount) {
		fillSources(s)
	}
	fillSliderTables()
}

// walk returns the squares up to limit steps from a square in one direction.
func walk(from games.Square, step offset, limit int) (squares bitboard) {
	file, rank := fileOf(from)+step.file, rankOf(from)+step.rank
	for ; limit > 0 && onBoard(file, rank); limit-- {
		squares = squares.or(only(squareAt(file, rank)))
		file, rank = file+step.file, rank+step.rank
	}
	return squares
}

func fillLines(from games.Square) {
	for i, step := range directions {
		var passed bitboard
		file, rank := fileOf(from)+step.file, rankOf(from)+step.rank
		for ; onBoard(file, rank); file, rank = file+step.file, rank+step.rank {
			to := squareAt(file, rank)
			betweenTable[from][to] = passed
			directionTable[from][to] = uint8(i + 1)
			passed = passed.or(only(to))
		}
		rayTable[from][i+1] = passed
	}
}

func fillReach(from games.Square) {
	for side, sign := range [2]int{sente: 1, gote: -1} {
		for kind := pawn; kind < kindCount; kind++ {
			var squares bitboard
			for _, step := range movements[kind].steps {
				squares = squares.or(walk(from, offset{step.file, step.rank * sign}, 1))
			}
			for _, step := range movements[kind].slides {
				squares = squares.or(walk(from, offset{step.file, step.rank * sign}, boardSide))
			}
			reachTable[games.NewPiece(games.Side(side), kind)][from] = squares
		}
	}
}

func fillSources(s games.Square) {
	examples := [movementSets]games.Kind{
		pawnSet: pawn, lanceSet: lance, knightSet: knight, silverSet: silver,
		goldSet: gold, diagonalSet: bishop, straightSet: rook, ringSet: king,
	}
	for around := ring(s); around.any(); around = around.rest() {
		vicinityTable[s] = vicinityTable[s].or(ring(around.first()))
	}
	for _, side := range []games.Side{sente, gote} {
		// A piece reaches s from where the opponent's would go from s.
		for set, kind := range examples {
			sourceTable[side][s][set] = reach(games.NewPiece(side.Other(), kind), s)
		}
		a := &approachTable[side][s]
		a.steppers = vicinityTable[s]
		for around := ring(s); around.any(); around = around.rest() {
			from := func(kind games.Kind) bitboard { return reach(games.NewPiece(side.Other(), kind), around.first()) }
			a.steppers, a.lances = a.steppers.or(from(knight)), a.lances.or(from(lance))
			a.diagonals, a.straights = a.diagonals.or(from(bishop)), a.straights.or(from(rook))
		}
	}
}
