package selfplay

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// SearchOptions returns a built-in player's options for search.New, which
// checks them against the game. It is an error for an outside engine, and for
// the presets classical, compare and sequence.
func (p PlayerSpec) SearchOptions() (search.Options, error) {
	options, weights, err := p.builtInOptions()
	if err == nil && lab.Has(options.Preset) {
		err = optionsError{&lab.OtherSearchError{Options: options, Weights: weights}}
	}
	return options, err
}

// builtInOptions is SearchOptions for any built-in player. It also returns the
// player's Weights, if it has its own.
func (p PlayerSpec) builtInOptions() (search.Options, []byte, error) {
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
		Extension: p.Extension,
	}, p.Weights, nil
}

func (p PlayerSpec) evaluatorIsFile() bool { return strings.ContainsAny(p.Evaluator, `./\`) }

// evaluatorData returns nil for a built-in evaluator.
func (p PlayerSpec) evaluatorData() ([]byte, error) {
	if p.evaluation != nil || !p.evaluatorIsFile() {
		return p.evaluation, nil
	}
	data, err := evalnet.ReadFile(p.Evaluator)
	if err != nil {
		return nil, fmt.Errorf("read the evaluation: %w", err)
	}
	return data, nil
}

func (p PlayerSpec) openBuiltIn(game *games.Game) (search.Player, error) {
	options, weights, err := p.builtInOptions()
	if err != nil {
		return nil, err
	}
	if lab.Has(options.Preset) {
		player, err := lab.Open(game, options, weights)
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

// withModel reads ModelFile, unless there is a Model or there are Weights.
// Weights bring their preset with them.
func (p PlayerSpec) withModel() (PlayerSpec, error) {
	if p.Model != nil || p.Weights != nil || p.ModelFile == "" {
		return p.withPresetOfWeights()
	}
	data, err := os.ReadFile(p.ModelFile)
	if err != nil {
		return p, fmt.Errorf("read the model: %w", err)
	}
	if preset, _ := lab.Describe(data); preset != "" || lab.Has(p.Preset) {
		p.Weights = data
		return p.withPresetOfWeights()
	}
	if p.Model, err = pruning.ReadModel(data); err != nil {
		return p, fmt.Errorf("read the model %s: %w", p.ModelFile, err)
	}
	return p, nil
}

func (p PlayerSpec) withPresetOfWeights() (PlayerSpec, error) {
	if p.Weights == nil {
		return p, nil
	}
	preset, _ := lab.Describe(p.Weights)
	if p.Preset = cmp.Or(p.Preset, preset); preset != "" && preset != p.Preset {
		return p, fmt.Errorf("the model %s is for the preset %s, not %s", p.ModelFile, preset, p.Preset)
	}
	return p, nil
}
