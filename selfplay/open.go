package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/roster"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// Open starts the player for a game. The caller closes it.
func (p PlayerSpec) Open(ctx context.Context, game *games.Game) (search.Player, error) {
	player, err := p.open(ctx, game, MatchOptions{})
	if err != nil {
		return nil, fmt.Errorf("player %q: %w", p.name(), err)
	}
	return player, nil
}

// open returns a *search.Searcher, a *protocol.Engine or a player of the roster.
func (p PlayerSpec) open(ctx context.Context, game *games.Game, o MatchOptions) (search.Player, error) {
	if !p.outside() {
		return p.openBuiltIn(game)
	}
	config := protocol.Config{
		Name: p.name(), Command: p.Command, Args: p.Args, Dir: p.Dir, Ponder: p.Ponder,
		Log: o.Log, HandshakeTimeout: o.HandshakeTimeout,
	}
	for _, option := range p.Options {
		config.Options = append(config.Options, protocol.Setting{Name: option.Key, Value: option.Value})
	}
	if _, err := protocol.LookPath(p.Command, p.Dir); err != nil {
		return nil, err
	}
	switch engine, err := protocol.Start(ctx, game, config); {
	case err == nil:
		return engine, nil
	case ctx.Err() != nil || faultEnding(err) != games.NoEnding || errors.As(err, new(*fs.PathError)):
		return nil, err
	default:
		// The engine runs, but not with these options or for this game.
		return nil, optionsError{err}
	}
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
	if preset, _ := roster.Describe(data); preset != "" || roster.Has(p.Preset) {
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
	preset, _ := roster.Describe(p.Weights)
	if p.Preset = cmp.Or(p.Preset, preset); preset != "" && preset != p.Preset {
		return p, fmt.Errorf("the model %s is for the preset %s, not %s", p.ModelFile, preset, p.Preset)
	}
	return p, nil
}
