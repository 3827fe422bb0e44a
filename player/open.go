package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/search"
)

// OpenOptions says how outside engines are run.
type OpenOptions struct {
	// Log, unless nil, receives the traffic. Players that share one need it safe for concurrent use.
	Log io.Writer
	// HandshakeTimeout is how long an engine may take to start. Zero means 30 seconds.
	HandshakeTimeout time.Duration
}

// Open starts the player for a game. The caller closes it.
func (p Settings) Open(ctx context.Context, game *games.Game) (search.Player, error) {
	player, err := p.OpenWith(ctx, game, OpenOptions{})
	if err != nil {
		return nil, fmt.Errorf("player %q: %w", p.Label(), err)
	}
	return player, nil
}

// OpenWith is Open with options, and leaves it to the caller to name the player in an
// error. The built-in search is a *search.Searcher, and an engine a *protocol.Engine.
func (p Settings) OpenWith(ctx context.Context, game *games.Game, o OpenOptions) (search.Player, error) {
	if !p.Outside() {
		return p.openBuiltIn(game)
	}
	if err := CheckMemory([]Settings{p}, 1); err != nil {
		return nil, invalid.Options(err)
	}
	p, err := p.Compile(ctx, revision.Cache{})
	if err != nil {
		return nil, err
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
	case ctx.Err() != nil || protocol.Ending(err) != games.NoEnding || errors.As(err, new(*fs.PathError)),
		p.CheckBuild() != nil:
		return nil, err
	default:
		// The engine runs, but not with these options or for this game.
		return nil, invalid.Options(err)
	}
}

// SharedGames returns the candidates whose protocol all of the outside engines speak.
// It is an error if there is none.
func SharedGames(
	ctx context.Context, engines []Settings, candidates []*games.Game, o OpenOptions,
) ([]*games.Game, error) {
	shared := slices.Clone(candidates)
	for _, engine := range engines {
		spoken, err := protocol.Detect(ctx, engine.engineConfig(o))
		if err != nil {
			return nil, err
		}
		shared = slices.DeleteFunc(shared, func(g *games.Game) bool { return !slices.Contains(spoken, protocol.Of(g)) })
		if len(shared) == 0 {
			return nil, invalid.Options(fmt.Errorf("the engines share no game: %s speaks only %s", engine.Label(),
				strings.ToUpper(spoken[0])))
		}
	}
	return shared, nil
}

func (p Settings) engineConfig(o OpenOptions) protocol.Config {
	config := protocol.Config{
		Name: p.Label(), Command: p.Command, Args: p.Args, Dir: p.Dir, Ponder: p.Ponder,
		Log: o.Log, HandshakeTimeout: o.HandshakeTimeout,
	}
	for _, option := range p.Options {
		config.Options = append(config.Options, protocol.Setting{Name: option.Key, Value: option.Value})
	}
	return config
}
