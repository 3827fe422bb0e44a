package kit

import (
	"fmt"
	"slices"
)

// board is what the kit knows of a game. Engines number their pieces as it does.
type board struct {
	Game string
	// Width is the number of files, and of ranks.
	Width int
	// Kinds starts with the kind 1.
	Kinds []pieceKind
	// Drops and Promotions count the kinds, from the first on, that have such quiet moves.
	Drops, Promotions int
	MaxMoves          int
	// Ordinary is the logit of a move that is searched early but not first, and so promises nothing.
	Ordinary int
}

// pieceKind has a Rank, by which a piece fears the attacks of lower ones.
type pieceKind struct {
	Name string
	Rank int
}

func boards() []board {
	return []board{
		{Game: "chess", Width: 8, MaxMoves: 256, Ordinary: -448, Kinds: []pieceKind{
			{"pawn", 0}, {"knight", 1}, {"bishop", 1}, {"rook", 2}, {"queen", 3}, {"king", 4},
		}},
		{Game: "shogi", Width: 9, MaxMoves: 600, Ordinary: -620, Drops: 7, Promotions: 6, Kinds: []pieceKind{
			{"pawn", 0}, {"lance", 1}, {"knight", 1}, {"silver", 2}, {"bishop", 3}, {"rook", 3}, {"gold", 2},
			{"king", 4}, {"promoted_pawn", 1}, {"promoted_lance", 1}, {"promoted_knight", 1}, {"promoted_silver", 2},
			{"horse", 3}, {"dragon", 3},
		}},
	}
}

func boardOf(game string) (board, error) {
	all := boards()
	if i := slices.IndexFunc(all, func(b board) bool { return b.Game == game }); i >= 0 {
		return all[i], nil
	}
	return board{}, fmt.Errorf("there is a kit for %s and for %s, but none for %q", all[0].Game, all[1].Game, game)
}

// Squares returns the number of squares.
func (b board) Squares() int { return b.Width * b.Width }

// Wide reports whether a set of squares needs more than 64 bits.
func (b board) Wide() bool { return b.Squares() > 64 }

// promoted is what promotion adds to a kind.
const promoted = 8

// Arrivals returns, for each sort of move, the kind that then stands on its destination. The sorts
// are none, each kind's plain moves, the drops, and the promotions.
func (b board) Arrivals() []int {
	arrivals := []int{0}
	for _, sort := range []struct{ kinds, add int }{{len(b.Kinds), 0}, {b.Drops, 0}, {b.Promotions, promoted}} {
		for kind := range sort.kinds {
			arrivals = append(arrivals, 1+kind+sort.add)
		}
	}
	return arrivals
}

// Sorts returns four numbers for each piece + 16 × drops + 32 × promotes: the sort of move, and where the kit finds its
// sketch, which is the peril at its destination, that at its origin, and the kind whose checks and threats it makes.
// A move that the game does not have gets zeros.
func (b board) Sorts() []int {
	ranks, sorts := b.Ranks(), make([]int, 4*b.SortCount())
	for mover, kind := range b.Arrivals() {
		before, at := kind, kind
		// A piece attacks the square that it moves to, and so is no defender of it. A drop and a chess pawn do not.
		defenders := 1
		switch sort := mover - len(ranks); {
		case sort >= b.Drops:
			before -= promoted
			at = before + 32
		case sort >= 0:
			at, defenders = kind+16, 0
		case b.Drops == 0 && kind == 1:
			defenders = 0
		}
		copy(sorts[4*at:], []int{mover, 2*ranks[kind] + defenders, 2 * ranks[before], kind})
	}
	return sorts
}

// SortCount returns the number of entries in Sorts, which is a power of two.
func (b board) SortCount() int {
	if b.Drops == 0 {
		return 8
	}
	return 64
}

// Views returns each square as the first player sees it, and then as the second does.
// Each half has a power of two entries, so that a mask keeps any number within it.
func (b board) Views() []int {
	half := 64
	if b.Wide() {
		half = 128
	}
	views := slices.Repeat([]int{b.Squares()}, 2*half)
	for square := range b.Squares() {
		if views[square], views[half+square] = square, square^56; b.Wide() {
			views[half+square] = b.Squares() - 1 - square
		}
	}
	return views
}

// Ranks returns each kind's rank, from the kind 0 on.
func (b board) Ranks() []int {
	ranks := []int{0}
	for _, kind := range b.Kinds {
		ranks = append(ranks, kind.Rank)
	}
	return ranks
}

// An offset from a square of note counts up to reach squares each way. The last stands for no such square.
const (
	reach   = 4
	offsets = (2*reach+1)*(2*reach+1) + 1
)

// Points returns each square's place on a board that is wide enough for differences to be unique.
// The entry after the last square lies so far out that every offset from it is "none".
func (b board) Points() []int {
	span := 2*b.Width - 1
	points := make([]int, b.Squares(), b.Squares()+1)
	for square := range points {
		points[square] = square/b.Width*span + square%b.Width
	}
	return append(points, -span*span/2-1)
}

// Offsets returns the offset for each difference of two Points, plus that of the last square.
func (b board) Offsets() []int {
	span := 2*b.Width - 1
	near := func(i int) int { return min(max(i-b.Width+1, -reach), reach) + reach }
	all := slices.Repeat([]int{offsets - 1}, span*span+span*span/2+1)
	for i := range span * span {
		all[i] = near(i/span)*(2*reach+1) + near(i%span)
	}
	return all
}
