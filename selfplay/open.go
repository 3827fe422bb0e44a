package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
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
	if err := checkHash([]PlayerSpec{p}, 1); err != nil {
		return nil, optionsError{err}
	}
	start := protocol.Start
	if p.build != nil {
		start = p.build.Start
	} else if _, err := protocol.LookPath(p.Command, p.Dir); err != nil {
		return nil, err
	}
	switch engine, err := start(ctx, game, p.engineConfig(o)); {
	case err == nil:
		return engine, nil
	case errors.Is(err, protocol.ErrStall):
		return nil, fmt.Errorf("start it to play %s: %w", game.Name, err)
	case ctx.Err() != nil || faultEnding(err) != games.NoEnding || errors.As(err, new(*fs.PathError)),
		p.checkBuild() != nil:
		return nil, err
	default:
		// The engine runs, but not with these options or for this game.
		return nil, optionsError{err}
	}
}

func (p PlayerSpec) engineConfig(o MatchOptions) protocol.Config {
	config := protocol.Config{
		Name: p.name(), Command: p.Command, Args: p.Args, Dir: p.Dir, Ponder: p.Ponder,
		Log: o.Log, HandshakeTimeout: o.HandshakeTimeout,
	}
	for _, option := range p.Options {
		config.Options = append(config.Options, protocol.Setting{Name: option.Key, Value: option.Value})
	}
	return config
}
