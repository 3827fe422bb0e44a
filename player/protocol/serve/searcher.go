package serve

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// Check reports whether the player can play the game. It leaves out the costly
// part of building it, so that a handshake stays quick.
func (c Config) Check(game *games.Game, player search.Options, weights []byte) error {
	if player.HashMB <= maxHashMB {
		player.HashMB = 1
	}
	if c.Host.Has(player.Preset) {
		_, err := c.Host.Open(game, player, weights)
		return err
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
	player.Params = map[string]int{}
	// The pruning search and the other players share no parameters.
	first := newSettings(s.config).preset(s.game)
	if first == player.Preset || !s.config.Host.Has(first) && !s.config.Host.Has(player.Preset) {
		maps.Copy(player.Params, s.config.Player.Params)
	}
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

// prepare builds the searcher, unless the options are as they were. If they cannot
// be honoured it ends the engine: neither protocol has another way to say no.
func (s *session) prepare() error {
	if err := s.build(); err != nil {
		s.fatal, s.quitting = fmt.Errorf("cannot play with these options: %w", err), true
	}
	return s.fatal
}

func (s *session) build() error {
	if len(s.refused) > 0 {
		return s.refused[slices.Min(slices.Collect(maps.Keys(s.refused)))]
	}
	if book := s.settings.book; book.Book != nil && book.game != s.game {
		return fmt.Errorf("the book is for %s, not %s", book.game.Name, s.game.Name)
	}
	if s.searcher != nil {
		return nil
	}
	options := s.searchOptions()
	options.OnInfo = func(info search.Info) { s.job.inform(info) }
	weights := s.settings.weights
	intended := s.config.Host.Recognise(weights)
	if options.Model != nil && !options.Model.Serves(options.Preset) {
		intended = options.Model.Kind.Preset()
	}
	if intended != "" && intended != options.Preset {
		return fmt.Errorf("the model %s is for the preset %s, not %s", s.settings.modelFile, intended, options.Preset)
	}
	searcher, err := s.open(options, weights)
	if err != nil {
		return err
	}
	s.searcher = searcher
	// Clearing touches the table's pages now, and not on the clock.
	return searcher.NewGame(s.ctx)
}

func (s *session) open(options search.Options, weights []byte) (search.Player, error) {
	if s.config.Host.Has(options.Preset) {
		// A GUI sets these for every engine. Threads is only what may be used.
		if options.Threads = 1; options.Evaluator == s.game.Evaluators[0].Name {
			options.Evaluator = ""
		}
		return s.config.Host.Open(s.game, options, weights)
	}
	searcher, err := search.New(s.game, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range searcher.Warnings() {
		s.out.note("warning: " + warning)
	}
	return searcher, nil
}
