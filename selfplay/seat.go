package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// seat is one job's instance of a player. It is opened when first needed, kept
// from game to game, and opened afresh after a fault.
type seat struct {
	name   string
	limits Limits
	// outside marks a player that may crash, hang or overrun its move time.
	outside bool
	threads int
	// cores, unless nil, are those to which an outside engine is pinned.
	cores []int
	// restart closes the player after every game.
	restart bool
	open    func(context.Context) (search.Player, error)
	// prepare, unless nil, is called before each game. Whatever it sets on the
	// player therefore survives a restart.
	prepare func(search.Player) error
	// opening and maxPlies tell an outside engine the rules of the coming game.
	opening  games.Position
	maxPlies int

	player search.Player
}

// newSeat reads the options Limits, Log and HandshakeTimeout. Seats that share
// a Log need one that is safe for concurrent use.
func newSeat(game *games.Game, spec PlayerSpec, o MatchOptions) *seat {
	return &seat{
		name:    spec.name(),
		limits:  spec.limitsOr(cmp.Or(o.Limits, defaultLimits)),
		outside: spec.outside(),
		threads: spec.threads(),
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
	engine, outside := s.engine()
	if outside && s.opening != nil {
		if err := engine.TellRules(ctx, s.opening, s.maxPlies); err != nil {
			return err
		}
	}
	if err := s.player.NewGame(ctx); err != nil {
		return err
	}
	if outside && s.cores != nil {
		return engine.Pin(s.cores)
	}
	return nil
}

// engine returns the open player, if it is another process.
func (s *seat) engine() (*protocol.Engine, bool) {
	if apart, ok := s.player.(apartPlayer); ok {
		return apart.Engine, true
	}
	engine, ok := s.player.(*protocol.Engine)
	return engine, ok
}

// meter returns a function that tells the processor time that an outside engine
// has used since, or zero if that is unknown. It is nil for other players.
func (s *seat) meter() func() time.Duration {
	engine, ok := s.engine()
	if !ok {
		return nil
	}
	before, known := engine.ProcessorTime()
	return func() time.Duration {
		if after, ok := engine.ProcessorTime(); ok && known {
			return max(after-before, 0)
		}
		return 0
	}
}

// pin gives the calling goroutine and the seats' engines so many cores of their
// own, if the context asks for that.
func pin(ctx context.Context, n int, seats ...*seat) (release func(), err error) {
	cores, release, err := cputime.Pin(ctx, n)
	if err != nil {
		return nil, optionsError{err}
	}
	for _, s := range seats {
		if s.cores = cores; cores != nil && !s.outside && s.threads > 1 {
			release()
			return nil, optionsError{fmt.Errorf("--affinity cannot pin the threads of the built-in player %q; "+
				"run it as an engine, with cmd= and option.Threads", s.name)}
		}
	}
	return release, nil
}

// close ends the player, if it is open. How an engine exits changes no result.
func (s *seat) close() {
	if s.player != nil {
		_ = s.player.Close()
		s.player = nil
	}
}
