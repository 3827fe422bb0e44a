package player

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// SearchOptions returns a built-in player's options for search.New, which
// checks them against the game. It is an error for an outside engine, and for
// a player with another search.
func (p Settings) SearchOptions() (search.Options, error) {
	options, _, err := p.BuiltInOptions()
	if err == nil && (p.New != nil || p.Host.Has(options.Preset)) {
		err = invalid.Options(fmt.Errorf("%s does not use the pruning search, and this needs a player that does",
			options.Name))
	}
	return options, err
}

// BuiltInOptions is SearchOptions for any built-in player. It also returns the
// player's Weights, if it has its own.
func (p Settings) BuiltInOptions() (search.Options, []byte, error) {
	if p.Outside() {
		return search.Options{}, nil, fmt.Errorf("%s is an outside engine, and this needs a built-in player", p.Label())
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
		Name: p.Label(), Preset: p.Preset, Model: p.Model, Evaluator: p.Evaluator, EvaluatorData: evaluation,
		Threads: p.Threads, HashMB: p.HashMB, MoveOverhead: p.MoveOverhead, Params: maps.Clone(p.Params),
		Extension: p.Extension,
	}, p.Weights, nil
}

func (p Settings) evaluatorIsFile() bool { return strings.ContainsAny(p.Evaluator, `./\`) }

// evaluatorData returns nil for a built-in evaluator.
func (p Settings) evaluatorData() ([]byte, error) {
	if p.evaluation != nil || !p.evaluatorIsFile() {
		return p.evaluation, nil
	}
	data, err := evalnet.ReadFile(p.Evaluator)
	if err != nil {
		return nil, fmt.Errorf("read the evaluation: %w", err)
	}
	return data, nil
}

func (p Settings) openBuiltIn(game *games.Game) (search.Player, error) {
	options, weights, err := p.BuiltInOptions()
	if err != nil {
		return nil, err
	}
	var opened search.Player
	switch {
	case p.New != nil:
		return p.New(game, options)
	case p.Host.Has(options.Preset):
		opened, err = p.Host.Open(game, options, weights)
	default:
		if opened, err = search.New(game, options); err != nil {
			err = p.explain(game, err)
		}
	}
	if err != nil {
		return nil, invalid.Options(err)
	}
	return opened, nil
}

// explain improves on the search's hint for an unknown parameter, which may be
// a misspelt setting of the player.
func (p Settings) explain(game *games.Game, cause error) error {
	parameters, err := search.Parameters(game, p.Preset)
	if err != nil {
		return cause
	}
	known := Keys()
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

// withModel reads ModelFile, unless there is a Model or there are Weights.
// Weights bring their preset with them.
func (p Settings) withModel() (Settings, error) {
	if p.Model != nil || p.Weights != nil || p.ModelFile == "" {
		return p.withPresetOfWeights()
	}
	data, err := os.ReadFile(p.ModelFile)
	if err != nil {
		return p, fmt.Errorf("read the model: %w", err)
	}
	if p.Host.Recognise(data) != "" || p.Host.Has(p.Preset) {
		p.Weights = data
		return p.withPresetOfWeights()
	}
	if p.Model, err = pruning.ReadModel(data); err != nil {
		return p, fmt.Errorf("read the model %s: %w", p.ModelFile, err)
	}
	return p, nil
}

func (p Settings) withPresetOfWeights() (Settings, error) {
	if p.Weights == nil {
		return p, nil
	}
	preset := p.Host.Recognise(p.Weights)
	if p.Preset = cmp.Or(p.Preset, preset); preset != "" && preset != p.Preset {
		return p, fmt.Errorf("the model %s is for the preset %s, not %s", p.ModelFile, preset, p.Preset)
	}
	return p, nil
}
