package selfplay

import (
	"github.com/sentei/sentei/games"
)

// startOfOpenings returns the position from which openings are generated.
func (m *match) startOfOpenings() games.Position {
	if m.handicap == nil || m.handicap.Start == nil {
		return m.game.Start()
	}
	return m.handicap.Start.Clone()
}

// openingsOf returns the places of the openings of a round's two games. Players
// that keep their sides need two, or they might play one game twice.
func (m *match) openingsOf(round int) [2]int {
	if m.handicap == nil {
		return [2]int{round, round}
	}
	return [2]int{2 * round, 2*round + 1}
}

// bookPairs returns the number of pairs that a book has fresh openings for.
func (m *match) bookPairs() int {
	if m.handicap == nil {
		return len(m.book.Lines)
	}
	return max(1, len(m.book.Lines)/2)
}
