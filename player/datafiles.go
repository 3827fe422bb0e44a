package player

import (
	"os"

	"github.com/sentei/sentei/internal/file/place"
	"github.com/sentei/sentei/player/builds"
)

// DataPath returns the network or book, a file or a folder, that one of an engine's options names, or "".
func (p Settings) DataPath(option KeyValue) string {
	if option.Value == "" || !builds.IsDataOption(option.Key) {
		return ""
	}
	config := p.engineConfig(OpenOptions{})
	path := config.Locate(option.Value)
	// A folder such as "." holds the user's other files too.
	if _, err := os.Stat(path); err != nil || place.Within(".", path) || place.Within(config.Locate("."), path) {
		return ""
	}
	return path
}
