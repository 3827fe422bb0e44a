package games_test

import (
	"testing"

	"github.com/sentei/sentei/games"
)

type moveFields struct {
	from, to                  games.Square
	piece, captured, promoted games.Kind
	tag                       uint8
	drop, noisy               bool
}

func fieldsOf(m games.Move) moveFields {
	return moveFields{m.From(), m.To(), m.Piece(), m.Captured(), m.Promoted(), m.Tag(), m.IsDrop(), m.IsNoisy()}
}

func TestMoveKeepsEveryField(t *testing.T) {
	const highest = games.MaxKinds - 1
	for square := range games.Square(games.MaxSquares) {
		for kind := games.Kind(1); kind <= highest; kind++ {
			other, tag := games.MaxSquares-1-square, uint8(kind%4)
			for _, extra := range [][2]games.Kind{{0, 0}, {kind, 0}, {0, kind}, {highest, highest}} {
				want := moveFields{square, other, kind, extra[0], extra[1], tag, false, extra != [2]games.Kind{}}
				if got := fieldsOf(games.NewMove(square, other, kind, extra[0], extra[1]).WithTag(tag)); got != want {
					t.Fatalf("got %+v, want %+v", got, want)
				}
			}
			want := moveFields{from: games.NoSquare, to: square, piece: kind, drop: true}
			if got := fieldsOf(games.NewDrop(square, kind)); got != want {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestMoveLayoutIsAsDocumented(t *testing.T) {
	if got, want := games.NewMove(3, 1, 2, 4, 5).WithTag(2), games.Move(1|2<<7|3<<12|4<<19|5<<24|2<<30); got != want {
		t.Errorf("a move is %#x, want %#x", got, want)
	}
	if got, want := games.NewDrop(1, 2), games.Move(1|2<<7|127<<12|1<<29); got != want {
		t.Errorf("a drop is %#x, want %#x", got, want)
	}
}

func TestPassIsAQuietMoveWithoutAPiece(t *testing.T) {
	if got, want := fieldsOf(games.Pass), (moveFields{from: games.NoSquare}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPieceKeepsOwnerAndKind(t *testing.T) {
	for side := range games.Side(2) {
		for kind := games.Kind(1); kind < games.MaxKinds; kind++ {
			if piece := games.NewPiece(side, kind); piece == 0 || piece.Side() != side || piece.Kind() != kind {
				t.Errorf("NewPiece(%d, %d) has side %d and kind %d", side, kind, piece.Side(), piece.Kind())
			}
		}
	}
}

func TestSquareSetHoldsWhatWasAdded(t *testing.T) {
	var set games.SquareSet
	for added := range games.Square(games.MaxSquares) {
		set.Add(added)
		for square := range games.NoSquare + 1 {
			if set.Has(square) != (square <= added) {
				t.Fatalf("with squares 0 to %d added, Has(%d) is %t", added, square, set.Has(square))
			}
		}
	}
}
