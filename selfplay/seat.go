package selfplay

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// seat is one job's instance of a player. It is opened when first needed, kept
// from game to game, and opened afresh after a fault.
type seat struct {
	name   string
	limits Limits
	// outside marks a player that may crash, hang or overrun its move time.
	outside bool
	// restart closes the player after every game.
	restart bool
	open    func(context.Context) (search.Player, error)
	// prepare, unless nil, is called before each game. Whatever it sets on the
	// player therefore survives a restart.
	prepare func(search.Player) error

	player search.Player
}

// newSeat reads the options Limits, Log and HandshakeTimeout. Seats that share
// a Log need one that is safe for concurrent use.
func newSeat(game *games.Game, spec PlayerSpec, o MatchOptions) *seat {
	return &seat{
		name:    spec.name(),
		limits:  spec.limitsOr(cmp.Or(o.Limits, defaultLimits)),
		outside: spec.outside(),
		restart: spec.Restart,
		open:    func(ctx context.Context) (search.Player, error) { return spec.open(ctx, game, o) },
	}
}

func (p PlayerSpec) limitsOr(limits Limits) Limits {
	if p.Limits != (Limits{}) {
		return p.Limits
	}
	return limits
}

// start opens the player unless it is open.
func (s *seat) start(ctx context.Context) error {
	if s.player != nil {
		return nil
	}
	player, err := s.open(ctx)
	if err != nil {
		return fmt.Errorf("player %q: %w", s.name, err)
	}
	s.player = player
	return nil
}

// newGame readies the player. An engine that has died or hung since its last
// game is started again, which costs it nothing.
func (s *seat) newGame(ctx context.Context) error {
	for restarted := false; ; restarted = true {
		if err := s.start(ctx); err != nil {
			return err
		}
		err := s.greet(ctx)
		if err == nil {
			return nil
		}
		if faultEnding(err) == games.NoEnding || restarted || ctx.Err() != nil {
			return fmt.Errorf("player %q: start a game: %w", s.name, err)
		}
		s.close()
	}
}

func (s *seat) greet(ctx context.Context) error {
	if s.prepare != nil {
		if err := s.prepare(s.player); err != nil {
			return err
		}
	}
	return s.player.NewGame(ctx)
}

// close ends the player, if it is open. How an engine exits changes no result.
func (s *seat) close() {
	if s.player != nil {
		_ = s.player.Close()
		s.player = nil
	}
}
