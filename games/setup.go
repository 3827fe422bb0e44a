package games

import (
	"strconv"
	"strings"
)

// Setup is a position as someone has put it on a board, which the rules may refuse.
type Setup struct {
	// Rows holds the pieces from the top left, as First sees the board.
	Rows [][]Piece
	// Hands counts the pieces in hand, by Side and Kind.
	Hands [2][MaxKinds]int
	// Side is the side to move.
	Side Side
}

// Placement writes the rows as FEN and its kin do, given the letters of a piece.
func (s Setup) Placement(letters func(Piece) string) string {
	rows := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		empty := 0
		for file, piece := range row {
			if piece == 0 {
				empty++
			}
			if empty > 0 && (piece != 0 || file == len(row)-1) {
				rows[i], empty = rows[i]+strconv.Itoa(empty), 0
			}
			if piece != 0 {
				rows[i] += letters(piece)
			}
		}
	}
	return strings.Join(rows, "/")
}
