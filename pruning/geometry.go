package pruning

import "github.com/sentei/sentei/games"

// squareSlots has room for every square and for games.NoSquare.
const squareSlots = games.MaxSquares + 1

// geometry is a game's board as tables, so that inputs need not call the game.
type geometry struct {
	distances [squareSlots][squareSlots]uint8
	// relative numbers each square as a side sees it.
	relative [2][squareSlots]uint8
	// pattern holds the squares around each square, as a side sees them, rank
	// by rank from the nearest. Those off the board are NoSquare.
	pattern [2][squareSlots][patternCells]games.Square
}

func newGeometry(game *games.Game) geometry {
	var g geometry
	for a := range g.distances {
		for b := range g.distances[a] {
			g.distances[a][b] = farthest
		}
	}
	for _, side := range []games.Side{games.First, games.Second} {
		for a := range games.Square(game.Squares()) {
			file, rank := game.Locate(a, side)
			g.relative[side][a] = uint8(rank*game.Files + file)
			for cell := range patternCells {
				g.pattern[side][a][cell] = games.NoSquare
			}
			for b := range games.Square(game.Squares()) {
				otherFile, otherRank := game.Locate(b, side)
				across, up := otherFile-file, otherRank-rank
				g.distances[a][b] = uint8(min(farthest, max(across, -across, up, -up)))
				if max(across, -across) <= patternFiles/2 && max(up, -up) <= patternRanks/2 {
					g.pattern[side][a][(up+patternRanks/2)*patternFiles+across+patternFiles/2] = b
				}
			}
		}
	}
	return g
}

// distance returns the king steps between two squares, up to farthest.
func (g *geometry) distance(a, b games.Square) uint8 {
	return g.distances[a%squareSlots][b%squareSlots]
}
