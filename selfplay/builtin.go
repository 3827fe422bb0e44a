package selfplay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/fitted"
	"github.com/sentei/sentei/internal/lab/roster"
	"github.com/sentei/sentei/internal/suggest"
	"github.com/sentei/sentei/search"
)

// SearchOptions returns a built-in player's options for search.New, which
// checks them against the game. It is an error for an outside engine, and for
// the presets classical, compare and sequence.
func (p PlayerSpec) SearchOptions() (search.Options, error) {
	options, _, err := p.BuiltInOptions()
	if err == nil && roster.Has(options.Preset) {
		err = optionsError{fmt.Errorf("%s does not use the pruning search, and this needs a player that does", p.name())}
	}
	return options, err
}

// BuiltInOptions is SearchOptions for any built-in player. It also returns the
// player's Weights, if it has its own.
func (p PlayerSpec) BuiltInOptions() (search.Options, []byte, error) {
	if p.outside() {
		return search.Options{}, nil, fmt.Errorf("%s is an outside engine, and this needs a built-in player", p.name())
	}
	p, err := p.withModel()
	if err != nil {
		return search.Options{}, nil, err
	}
	evaluation, err := p.evaluatorData()
	if err != nil {
		return search.Options{}, nil, err
	}
	return search.Options{
		Name: p.name(), Preset: p.Preset, Model: p.Model, Evaluator: p.Evaluator, EvaluatorData: evaluation,
		Threads: p.Threads, HashMB: p.HashMB, MoveOverhead: p.MoveOverhead, Params: maps.Clone(p.Params),
	}, p.Weights, nil
}

// evaluatorData reads Evaluator if it is a path, which a name with a dot or a
// slash is. Otherwise it returns nil.
func (p PlayerSpec) evaluatorData() ([]byte, error) {
	if !strings.ContainsAny(p.Evaluator, `./\`) {
		return nil, nil
	}
	data, err := fitted.ReadFile(p.Evaluator)
	if err != nil {
		return nil, fmt.Errorf("read the evaluation: %w", err)
	}
	return data, nil
}

func (p PlayerSpec) openBuiltIn(game *games.Game) (search.Player, error) {
	options, weights, err := p.BuiltInOptions()
	if err != nil {
		return nil, err
	}
	if roster.Has(options.Preset) {
		player, err := roster.Open(game, options, weights)
		if err != nil {
			return nil, optionsError{err}
		}
		return player, nil
	}
	searcher, err := search.New(game, options)
	if err != nil {
		return nil, optionsError{p.explain(game, err)}
	}
	return searcher, nil
}

// explain improves on the search's hint for an unknown parameter, which may be
// a misspelt setting of the player.
func (p PlayerSpec) explain(game *games.Game, cause error) error {
	parameters, err := search.Parameters(game, p.Preset)
	if err != nil {
		return cause
	}
	known := slices.Clone(playerKeys)
	for _, parameter := range parameters {
		known = append(known, parameter.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown setting or parameter %q%s", name, suggest.Hint(name, known))
		}
	}
	return cause
}
