package evalnet

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

const (
	squareSlots = games.MaxSquares + 1
	// handSlots is above the most pieces of a kind that a hand can hold.
	handSlots = 64
)

// Placement is all that a network sees of a position.
type Placement struct {
	// Board is padded with empty squares to a multiple of eight.
	Board []games.Piece
	// Hands holds a count in the byte of each kind.
	Hands [2]uint64
	Kings [2]games.Square
}

// Layout says which inputs a game's positions switch on, in a network of some Shape.
// It finds them without a branch.
type Layout struct {
	// Worth holds what each input of one king bucket is worth to the viewer, as material.
	Worth []games.Score
	// Views is indexed by the viewer and its king's square.
	Views [2][squareSlots]View
	// Pieces holds the input of a piece's first cell, by viewer.
	Pieces [2][2 * games.MaxKinds]uint16
	// Held is indexed by whether the viewer's opponent holds the piece, its kind
	// and which of that kind it is, from 1.
	Held [2][8][handSlots]uint16
	// Stages holds the output bucket for each number of pieces on the board.
	Stages [squareSlots]uint8
	// Motifs is how many the network has weights for.
	Motifs int
}

// View is how a side sees the board while its king stands on some square.
type View struct {
	// Base is the first input of its king bucket.
	Base uint16
	// Twin is the first square whose view is the same.
	Twin games.Square
	// Cells holds what each square adds to the input of a piece.
	Cells [squareSlots]uint8
}

// Geometry describes a game's board to NewLayout.
type Geometry struct {
	// Worth holds the material value of each kind on the board. Kind 0 is no piece.
	Worth []games.Score
	// HandWorth holds that of each kind in hand, and Held how many of it a view tells apart.
	HandWorth []games.Score
	Held      []int
	// Each of the Squares is a Cell of its own to a king, or shares one.
	Squares int
	Cell    func(viewer games.Side, king, s games.Square) uint8
	// Region is from 0 to MostBuckets−1. Fewer king buckets join regions with neighbouring numbers.
	Region func(viewer games.Side, king games.Square) int
	// The output buckets divide the range of the pieces on the board.
	FewestPieces, MostPieces int
	// Motifs is how many the game has.
	Motifs int
}

// NewLayout numbers the inputs: pieces on the board and then in hand, the viewer's before the opponent's.
func NewLayout(shape Shape, g Geometry) *Layout {
	l := &Layout{Worth: make([]games.Score, FirstInput)}
	add := func(enemy games.Side, worth games.Score, count int) (first uint16) {
		for range count {
			l.Worth = append(l.Worth, worth*(1-2*int(enemy)))
		}
		return uint16(len(l.Worth) - count)
	}
	for enemy := range games.Side(2) {
		for kind := games.Kind(1); int(kind) < len(g.Worth); kind++ {
			first := add(enemy, g.Worth[kind], g.Squares)
			l.Pieces[0][games.NewPiece(enemy, kind)], l.Pieces[1][games.NewPiece(enemy^1, kind)] = first, first
		}
	}
	for enemy := range games.Side(2) {
		for kind, count := range g.Held {
			for n := range count {
				l.Held[enemy][kind][n+1] = add(enemy, g.HandWorth[kind], 1)
			}
		}
	}
	if shape.Motifs {
		l.Motifs = g.Motifs
	}
	for viewer := range games.Side(2) {
		twins := map[View]games.Square{}
		for king := range games.Square(g.Squares) {
			view := View{Base: uint16(g.Region(viewer, king) * shape.KingBuckets / MostBuckets * len(l.Worth))}
			for s := range games.Square(g.Squares) {
				view.Cells[s] = g.Cell(viewer, king, s)
			}
			if _, known := twins[view]; !known {
				twins[view] = king
			}
			view.Twin = twins[view]
			l.Views[viewer][king] = view
		}
	}
	for count := range l.Stages {
		step := min(max(count, g.FewestPieces), g.MostPieces) - g.FewestPieces
		l.Stages[count] = uint8(step * shape.OutputBuckets / (g.MostPieces - g.FewestPieces + 1))
	}
	return l
}

// View returns a side's view with its king on that square.
func (l *Layout) View(viewer games.Side, king games.Square) *View {
	return &l.Views[viewer&1][king%squareSlots]
}

// Shifts reports whether a move by a king changes its side's view.
func (l *Layout) Shifts(mover games.Side, m games.Move) bool {
	return l.View(mover, m.From()).Twin != l.View(mover, m.To()).Twin
}

// Input returns the input of a piece on a square, in one of the viewer's views.
func (l *Layout) Input(viewer games.Side, view *View, piece games.Piece, s games.Square) uint16 {
	return view.Base + l.Pieces[viewer&1][piece&63] + uint16(view.Cells[s%squareSlots])
}

// InHand returns the input of the nth piece of a kind in a hand, whose holder is the enemy or not.
func (l *Layout) InHand(enemy games.Side, view *View, kind games.Kind, n int) uint16 {
	return view.Base + l.Held[enemy&1][kind&7][uint(n)%handSlots]
}

// Inputs appends a side's view, and returns the output bucket. Both views of a position are equally long.
func (l *Layout) Inputs(p *Placement, viewer games.Side, list []uint16) (_ []uint16, bucket int) {
	view, start := l.View(viewer, p.Kings[viewer&1]), len(list)
	for half, squares := range differences(p.Board, new([squareSlots]games.Piece)) {
		for ; squares != 0; squares &= squares - 1 {
			s := games.Square(64*half + bits.TrailingZeros64(squares))
			list = append(list, l.Input(viewer, view, p.Board[s], s))
		}
	}
	bucket = int(l.Stages[len(list)-start])
	for holder := range games.Side(2) {
		list = l.surplus(list, holder^viewer, view, p.Hands[holder], 0)
	}
	return append(list, view.Base+Always), bucket
}

// surplus appends the inputs of the pieces that one hand has more than another.
func (l *Layout) surplus(list []uint16, enemy games.Side, view *View, hand, other uint64) []uint16 {
	// A byte's top bit survives the subtraction only if its count is the greater.
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for {
		greater := ((hand | tops) - other - ones) & tops
		if greater == 0 {
			return list
		}
		shift := bits.TrailingZeros64(greater) & 56
		list = append(list, l.InHand(enemy, view, games.Kind(shift/8), int(uint8(hand>>shift))))
		hand -= 1 << shift
	}
}

// differences returns a bit for each square in which two boards differ.
func differences(board []games.Piece, other *[squareSlots]games.Piece) (squares [2]uint64) {
	const lows, tops, gather = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x0002040810204081
	for i := 0; i+8 <= len(board); i += 8 {
		// Pieces lack the top bit, so the addition sets it in each byte that is not zero.
		differing := ((word(board[i:i+8]) ^ word(other[i:i+8])) + lows) & tops
		squares[i>>6&1] |= differing * gather >> 56 << (i & 63)
	}
	return squares
}

// word compiles to one load.
func word(b []games.Piece) uint64 {
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}
