package ordering

import (
	"bytes"

	"github.com/sentei/sentei/games"
)

// squareSlots has room for every square and for games.NoSquare.
const squareSlots = games.MaxSquares + 1

// Offsets beyond mostOffset count as equal, and left and right are alike. The
// last offset is that from or to no square.
const (
	mostOffset = 4
	offsets    = (2*mostOffset+1)*(mostOffset+1) + 1
)

// geometry is a game's board as each side sees it, in tables, so that inputs need not call the game.
type geometry struct {
	// relative numbers the squares.
	relative [2][squareSlots]uint8
	// offsets numbers where a square lies from another.
	offsets [2][squareSlots][squareSlots]uint8
	// ahead holds the square in front of each, or NoSquare.
	ahead [2][squareSlots]games.Square
}

func newGeometry(game *games.Game) *geometry {
	g := new(geometry)
	for side := range games.Second + 1 {
		for a := range g.offsets[side] {
			g.offsets[side][a] = [squareSlots]uint8(bytes.Repeat([]byte{offsets - 1}, squareSlots))
		}
		g.relative[side][games.NoSquare] = uint8(game.Squares())
		for a := range games.Square(game.Squares()) {
			file, rank := game.Locate(a, side)
			g.relative[side][a], g.ahead[side][a] = uint8(rank*game.Files+file), games.NoSquare
			for b := range games.Square(game.Squares()) {
				otherFile, otherRank := game.Locate(b, side)
				across := min(max(otherFile-file, file-otherFile), mostOffset)
				up := min(max(otherRank-rank, -mostOffset), mostOffset)
				if g.offsets[side][a][b] = uint8((up+mostOffset)*(mostOffset+1) + across); up == 1 && across == 0 {
					g.ahead[side][a] = b
				}
			}
		}
	}
	return g
}
