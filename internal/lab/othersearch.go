package lab

import "github.com/sentei/sentei/search"

// OtherSearchError refuses one of these presets where the pruning search is
// needed. A caller that can do with any player finds in it what Open takes.
type OtherSearchError struct {
	Options search.Options
	Weights []byte
}

// Error names the player.
func (e *OtherSearchError) Error() string {
	return e.Options.Name + " does not use the pruning search, and this needs a player that does"
}
