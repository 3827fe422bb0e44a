package cli

import "github.com/sentei/sentei/selfplay"

// player reads a player's description, which may use the config file's presets.
func (a *app) player(spec string) (selfplay.PlayerSpec, error) {
	player, err := selfplay.ParsePlayer(spec, a.presets)
	if err != nil {
		return player, usageError{err}
	}
	return player, nil
}

// players is player for each of specs.
func (a *app) players(specs []string) ([]selfplay.PlayerSpec, error) {
	players := make([]selfplay.PlayerSpec, len(specs))
	for i, spec := range specs {
		var err error
		if players[i], err = a.player(spec); err != nil {
			return nil, err
		}
	}
	return players, nil
}
