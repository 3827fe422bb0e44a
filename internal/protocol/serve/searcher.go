package serve

import (
	"fmt"
	"maps"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Check reports whether the player can play the game. It leaves out the costly
// part of building it, so that a handshake stays quick.
func Check(game *games.Game, player search.Options) error {
	if player.HashMB <= maxHashMB {
		player.HashMB = 1
	}
	if player.Threads <= maxThreads {
		player.Threads = 1
	}
	_, err := search.New(game, player)
	return err
}

// searchOptions returns the player that the options describe.
func (s *session) searchOptions() search.Options {
	player := s.settings.player
	player.Preset = s.settings.preset(s.game)
	if player.Model != nil && player.Model.Preset != player.Preset {
		player.Model = nil
	}
	player.Params = map[string]int{}
	maps.Copy(player.Params, s.config.Player.Params)
	// Some GUIs send every option. The values that they merely echo must not
	// override the defaults of another preset.
	table := s.parameters()
	echoed := len(s.settings.params) == len(table)
	for _, p := range table {
		if value, ok := s.settings.params[p.Name]; ok && (!echoed || value != p.Value) {
			player.Params[p.Name] = value
		}
	}
	return player
}

// prepare builds the searcher, unless the options are as they were.
func (s *session) prepare() error {
	if s.searcher != nil {
		return nil
	}
	options := s.searchOptions()
	options.OnInfo = func(info search.Info) { s.job.inform(info) }
	searcher, err := search.New(s.game, options)
	if err != nil {
		return err
	}
	if model := s.settings.player.Model; model != options.Model {
		s.out.note(fmt.Sprintf("warning: the model %s is not used: it is for the preset %s, not %s",
			s.settings.modelFile, model.Preset, options.Preset))
	}
	for _, warning := range searcher.Warnings() {
		s.out.note("warning: " + warning)
	}
	s.searcher = searcher
	// Clearing touches the table's pages now, and not on the clock.
	return searcher.NewGame(s.ctx)
}
