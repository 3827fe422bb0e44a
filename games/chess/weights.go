package chess

import (
	"crypto/sha256"
	"fmt"
)

// A pair packs a middlegame and an endgame score, so that one addition sums both.
type pair int32

func both(middle, end int) pair { return pair(end<<16 + middle) }

func (s pair) middle() int { return int(int16(s)) }

func (s pair) end() int { return int(int16((s + 1<<15) >> 16)) }

// weights holds the evaluator's adjustable numbers, in centipawns and from the
// owner's side of the board.
type weights struct {
	material [8]pair
	squares  [8][64]pair
	// By kind and by distance in king steps.
	nearOwnKing, nearEnemyKing [8][8]pair
	// By kind and by the number of safe squares that the piece attacks.
	mobility [8][32]pair

	doubled, isolated, backward pair
	// By the pawn's rank.
	connected, passed, freePasser [8]pair
	// By the passer's rank, for each king step from the square ahead of it.
	passerOwnKing, passerEnemyKing [8]pair
	unstoppable                    pair

	// By the rank of the hindmost pawn on a file by the king, or 0 for none.
	shield, storm [8]pair
	// Danger to a king, by the attacker's kind. It costs its square over
	// dangerScale, since attackers are worth far more together than apart.
	zoneAttack, safeCheck [8]int
	maxDanger             int

	bishopPair, bishopPawn, outpost    pair
	openFile, halfOpenFile             pair
	pawnThreat, officerThreat, hanging pair
	tempo                              pair

	// Against a bare king: per step from the centre, from the mating corner of
	// bishop and knight, and between the kings.
	driveToEdge, driveToCorner, driveTogether, wonEnding int
	// Shares of the endgame score in drawish endings, out of fullScale.
	noPawnsScale, oppositeBishopsScale, fewPawnsScale, scalePerPawn int
}

// formulaWeights sets the weights from chess principles. Training starts here.
func formulaWeights() *weights {
	w := &weights{
		// Pawns and rooks gain as the board empties, and knights lose.
		material: [8]pair{
			pawn: both(85, 110), knight: both(335, 320), bishop: both(345, 340),
			rook: both(470, 570), queen: both(1000, 1050),
		},
		doubled: both(-10, -20), isolated: both(-10, -12), backward: both(-8, -8),
		unstoppable: both(0, 450),

		shield:     [8]pair{-22, 14, 7, -4, -10, -12, -12},
		storm:      [8]pair{-6, 0, -18, -10, -4},
		zoneAttack: [8]int{knight: 5, bishop: 4, rook: 4, queen: 5},
		safeCheck:  [8]int{knight: 14, bishop: 8, rook: 14, queen: 10},
		maxDanger:  500,

		bishopPair: both(28, 50), bishopPawn: both(-2, -5), outpost: both(22, 12),
		openFile: both(28, 8), halfOpenFile: both(12, 8),
		pawnThreat: both(48, 36), officerThreat: both(32, 24), hanging: both(16, 16),
		tempo: both(16, 10),

		driveToEdge: 20, driveToCorner: 40, driveTogether: 15, wonEnding: 400,
		noPawnsScale: 8, oppositeBishopsScale: 16, fewPawnsScale: 44, scalePerPawn: 5,
	}
	for s := range 64 {
		w.setSquare(s)
	}
	for rank := 1; rank < 7; rank++ {
		// A passer's worth grows with the square of its progress.
		urgency := (rank - 1) * (rank - 1)
		w.connected[rank] = both(5+3*urgency/2, 3+3*urgency/2)
		w.passed[rank] = both(3*urgency, 8+4*urgency)
		w.freePasser[rank] = both(urgency, 5*urgency/2)
		w.passerOwnKing[rank] = both(0, -urgency/2)
		w.passerEnemyKing[rank] = both(0, urgency)
	}
	for steps := 1; steps < 8; steps++ {
		near := 4 - steps
		w.nearOwnKing[pawn][steps] = both(0, 2*near)
		w.nearOwnKing[knight][steps] = both(3*near, near)
		w.nearOwnKing[bishop][steps] = both(2*near, 0)
		w.nearEnemyKing[pawn][steps] = both(0, -3*near)
		w.nearEnemyKing[knight][steps] = both(3*near, near)
		w.nearEnemyKing[rook][steps] = both(2*near, 0)
		w.nearEnemyKing[queen][steps] = both(3*near, 4*near)
	}
	w.setMobility(knight, 4, 5, 6)
	w.setMobility(bishop, 5, 5, 6)
	w.setMobility(rook, 6, 3, 5)
	w.setMobility(queen, 11, 2, 4)
	return w
}

func (w *weights) setSquare(s int) {
	file, rank := s&7, s>>3
	// Both run from 0 at the edge to 3 in the middle.
	inward, upward := min(file, 7-file), min(rank, 7-rank)
	centre := inward + upward - 3
	var undeveloped, rim, seventh, longDiagonal int
	if rank == 0 {
		undeveloped = 1
	}
	if inward == 0 || upward == 0 {
		rim = 1
	}
	if rank == 6 {
		seventh = 1
	}
	if inward == upward {
		longDiagonal = 1
	}
	// Central pawns should take space early; wing pawns matter in the ending.
	space := [4]int{0, 0, 4, 10}[inward]*(min(rank, 3)-1) - [4]int{6, 0, 2, 6}[inward]
	w.squares[pawn][s] = both(space+4*max(rank-3, 0), 3*(rank-1)-2*inward+3)
	w.squares[knight][s] = both(6*centre+3*min(rank, 5)-6-8*rim, 7*centre)
	w.squares[bishop][s] = both(2*centre+8*longDiagonal-12*undeveloped, 3*centre)
	w.squares[rook][s] = both(4*inward-6+18*seventh, 2*rank-6+10*seventh)
	w.squares[queen][s] = both(centre-2*max(rank-2, 0), 5*centre)
	// The king hides on a wing until it is safe for it to come to the centre.
	w.squares[king][s] = both([4]int{18, 32, 4, -12}[inward]-22*min(rank, 4), 11*centre+3*min(rank, 5)-8)
}

// setMobility makes the score zero at a typical number of squares, with the
// given slopes there. The curve is concave: the last free squares matter most.
func (w *weights) setMobility(k kind, typical, middle, end int) {
	for n := range w.mobility[k] {
		gain := func(slope int) int { return slope * 2 * typical * (n - typical) / (n + typical) }
		w.mobility[k][n] = both(gain(middle), gain(end))
	}
}

// formulaRevision must rise when the code changes a score and no weight does.
const formulaRevision = 2

func (w *weights) fingerprint() string {
	sum := sha256.Sum256(fmt.Append(nil, formulaRevision, *w))
	return fmt.Sprintf("%x", sum[:8])
}
