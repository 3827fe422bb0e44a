package player

import (
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Host is what a program adds to the built-in players: presets that use another search
// than the pruning one. The zero value adds nothing.
type Host struct {
	// Presets names them. With any, all three functions must be set.
	Presets []string
	// Parameters returns a preset's parameters, with their defaults.
	Parameters func(preset string) []search.Parameter
	// PresetOf returns the preset that a model file is for, or "" if it is for none of these.
	PresetOf func(weights []byte) string
	// Open returns the player o.Preset, with its own weights if weights is nil.
	Open func(game *games.Game, o search.Options, weights []byte) (search.Player, error)

	// ServesPlayers means that the program obeys ServeFlag.
	ServesPlayers bool
}

// Has reports whether a preset is one of the host's.
func (h Host) Has(preset string) bool { return slices.Contains(h.Presets, preset) }

// Recognise is PresetOf, also for a host without presets.
func (h Host) Recognise(weights []byte) string {
	if h.PresetOf == nil {
		return ""
	}
	return h.PresetOf(weights)
}
