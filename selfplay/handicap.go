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
