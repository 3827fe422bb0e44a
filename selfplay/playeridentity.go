package selfplay

import (
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
)

// Identity lists all that decides how the player plays, other than its name and
// limits: its settings, and hashes of its program and its files. Stored results
// are the player's own only while the list stays the same.
func (p PlayerSpec) Identity(game *games.Game) ([]Setting, error) {
	var h journal.Header
	if err := p.describe(&h, "", game); err != nil {
		return nil, err
	}
	settings := make([]Setting, len(h.Settings))
	for i, setting := range h.Settings {
		settings[i] = Setting{strings.TrimSpace(setting.Name), setting.Value}
	}
	return settings, nil
}
