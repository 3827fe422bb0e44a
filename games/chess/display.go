package chess

import (
	"cmp"
	"strings"

	"github.com/sentei/sentei/games"
)

func display() games.Display {
	return games.Display{
		Style: games.Figures,
		Sides: [2]string{sideName(white), sideName(black)},
		Files: strings.Split("abcdefgh", ""),
		Ranks: strings.Split("12345678", ""),
		SetUp: setUpBoard,
	}
}

// setUpBoard allows castling wherever a king and a rook stand on their first squares.
func setUpBoard(s games.Setup) (games.Position, error) {
	rights := ""
	for us, row := range [][]games.Piece{s.Rows[7], s.Rows[0]} {
		for wing, corner := range []games.Piece{row[7], row[0]} {
			if row[4] == games.NewPiece(side(us), king) && corner == games.NewPiece(side(us), rook) {
				rights += string(sideLetter(side(us), "KQ"[wing]))
			}
		}
	}
	board := s.Placement(func(piece games.Piece) string {
		return string(sideLetter(piece.Side(), kindLetters[piece.Kind()]))
	})
	p := new(position)
	if err := p.setUp([]string{board, string("wb"[s.Side]), cmp.Or(rights, "-")}); err != nil {
		return nil, err
	}
	return p, nil
}
