package planes

import "github.com/sentei/sentei/games"

// The sets by which a piece's peril on a square is judged.
const (
	// Attacked holds all that the opponent attacks.
	Attacked = iota
	// Covered holds all that the mover attacks.
	Covered
	// Backed holds what the mover still covers after moving a piece there.
	Backed
	// Cheapest is the first of the sets of what the opponent's cheaper pieces attack.
	// Each later one adds a dearer class of piece.
	Cheapest
)

// Perils gives a piece's share of a sketch by the byte of its destination or origin.
type Perils struct{ Arrival, Departure [256]games.Sketch }

// NewPerils returns the perils of a piece that is dearer than some classes, and whose
// destination counts as defended if it is in the set support.
func NewPerils(cheaperClasses, support int) (p Perils) {
	for sets := range len(p.Arrival) {
		has := func(set int) bool { return sets>>set&1 != 0 }
		peril := func(support int) uint8 {
			switch {
			case cheaperClasses > 0 && has(Cheapest+cheaperClasses-1):
				return 3
			case !has(Attacked):
				return 0
			case has(support):
				return 1
			}
			return 2
		}
		p.Arrival[sets] = games.NewSketch(peril(support), 0, 0, 0)
		p.Departure[sets] = games.NewSketch(0, peril(Covered), 0, 0)
	}
	return p
}
