package othello

import "github.com/sentei/sentei/games"

// The weights are round numbers that follow the game's usual advice. They are
// not fitted. Change the Fingerprint in Game with them.
const (
	cornerWeight   = 400 // a corner, on top of its being stable
	stableWeight   = 60  // a disc on the rim that can never be turned
	mobilityWeight = 40  // a legal move
	frontierWeight = 15  // an empty square next to an enemy disc: a move to come
	diagonalWeight = 200 // against a disc diagonally next to an empty corner
	besideWeight   = 60  // against a disc on the rim next to an empty corner
	// A disc is worth nothing until this many squares are empty, and then
	// discWeight more with each move.
	endgameEmpties = 16
	discWeight     = 4
)

// evaluator needs no state, because a few bit operations see the whole board.
type evaluator struct{}

func (evaluator) Evaluate(p games.Position) games.Score {
	s := &p.(*position).state
	mobility := s.drops.count() - drops(s.enemy, s.own).count()
	return mobilityWeight*mobility + worth(s.own, s.enemy) - worth(s.enemy, s.own)
}

// Gain implements games.Estimator, from the square alone.
func (evaluator) Gain(p games.Position, m games.Move) games.Score {
	if m == games.Pass {
		return 0
	}
	s := &p.(*position).state
	return placement(1<<m.To(), ^(s.own | s.enemy))
}

func worth(own, enemy bitboard) games.Score {
	empty := ^(own | enemy)
	return placement(own, empty) +
		stableWeight*stable(own).count() +
		frontierWeight*(enemy.around()&empty).count() +
		discWeight*max(endgameEmpties-empty.count(), 0)*own.count()
}

// placement rewards corners, and punishes the squares that give them away.
func placement(discs, empty bitboard) games.Score {
	exposed := discs & (empty & corners).around()
	return cornerWeight*(discs&corners).count() -
		diagonalWeight*(exposed&^rim).count() -
		besideWeight*(exposed&rim).count()
}

// stable returns the discs that an unbroken run along the rim joins to a corner.
func stable(own bitboard) bitboard {
	anchored := own & corners
	for {
		next := anchored | (anchored.sideways()|anchored.upright())&own&rim
		if next == anchored {
			return anchored
		}
		anchored = next
	}
}
