package pruning

import "github.com/sentei/sentei/games"

// squareSlots has room for every square and for games.NoSquare.
const squareSlots = games.MaxSquares + 1

// Offsets beyond mostOffset count as equal, and left and right are alike. The
// last offset is that from or to no square.
const (
	mostOffset = 4
	offsets    = (2*mostOffset+1)*(mostOffset+1) + 1
)

// geometry is a game's board as tables, so that inputs need not call the game.
type geometry struct {
	distances [squareSlots][squareSlots]uint8
	// relative numbers each square as a side sees it.
	relative [2][squareSlots]uint8
	// pattern holds the squares around each square, as a side sees them, rank
	// by rank from the nearest. Those off the board are NoSquare.
	pattern [2][squareSlots][patternCells]games.Square
	// offsets numbers where a square lies from another, as a side sees it.
	offsets [2][squareSlots][squareSlots]uint8
	// ahead holds the square in front of each, or NoSquare.
	ahead [2][squareSlots]games.Square
}

func newGeometry(game *games.Game) geometry {
	var g geometry
	for a := range g.distances {
		for b := range g.distances[a] {
			g.distances[a][b] = farthest
			g.offsets[0][a][b], g.offsets[1][a][b] = offsets-1, offsets-1
		}
	}
	for _, side := range []games.Side{games.First, games.Second} {
		g.relative[side][games.NoSquare] = uint8(game.Squares())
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
				g.offsets[side][a][b] = uint8((min(max(up, -mostOffset), mostOffset)+mostOffset)*(mostOffset+1) + min(max(across, -across), mostOffset))
				if max(across, -across) <= patternFiles/2 && max(up, -up) <= patternRanks/2 {
					g.pattern[side][a][(up+patternRanks/2)*patternFiles+across+patternFiles/2] = b
				}
			}
			g.ahead[side][a] = g.pattern[side][a][patternCells/2+patternFiles]
		}
	}
	return g
}

// distance returns the king steps between two squares, up to farthest.
func (g *geometry) distance(a, b games.Square) uint8 {
	return g.distances[a%squareSlots][b%squareSlots]
}
