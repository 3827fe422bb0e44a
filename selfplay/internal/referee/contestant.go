package referee

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// Contestant is one job's instance of a player. It is opened when first needed, kept
// from game to game, and opened afresh after a fault.
type Contestant struct {
	Name   string
	Limits player.Limits
	// outside marks a player that may crash, hang or overrun its move time.
	outside bool
	// own marks a program's own player, which may overrun its move time too.
	own     bool
	threads int
	// untimed means that no player of the match has a time limit.
	untimed bool
	// cores, unless nil, are those to which an outside engine is pinned.
	cores []int
	// restart closes the player after every game.
	restart bool
	open    func(context.Context) (search.Player, error)
	// Prepare, unless nil, is called before each game. Whatever it sets on the
	// player therefore survives a restart.
	Prepare func(search.Player) error
	// opening and maxPlies tell an outside engine the rules of the coming game.
	opening  games.Position
	maxPlies int

	// Player is nil unless it is open.
	Player search.Player
}

// NewContestant returns one of the players of a match, who have their limits.
func NewContestant(game *games.Game, p player.Settings, all []player.Settings, o player.OpenOptions) *Contestant {
	open, ownProcess := p.OpenWith, p.NeedsProcess(all)
	if ownProcess {
		open = p.OpenProcess
	}
	return &Contestant{
		Name: p.Label(), Limits: p.Limits, outside: p.Outside() || ownProcess, own: p.New != nil,
		threads: p.ThreadCount(), restart: p.Restart,
		untimed: !slices.ContainsFunc(all, func(other player.Settings) bool { return other.Limits.Timed() }),
		open:    func(ctx context.Context) (search.Player, error) { return open(ctx, game, o) },
	}
}

// Start opens the player unless it is open.
func (s *Contestant) Start(ctx context.Context) error {
	if s.Player != nil {
		return nil
	}
	player, err := s.open(ctx)
	if err != nil {
		return fmt.Errorf("player %q: %w", s.Name, err)
	}
	s.Player = player
	if engine, outside := s.engine(); outside {
		engine.Untimed = s.untimed
	}
	return nil
}

// newGame readies the player. An engine that has died or hung since its last
// game is started again, which costs it nothing.
func (s *Contestant) newGame(ctx context.Context) error {
	for restarted := false; ; restarted = true {
		if err := s.Start(ctx); err != nil {
			return err
		}
		err := s.greet(ctx)
		if err == nil {
			return nil
		}
		if protocol.Ending(err) == games.NoEnding || restarted || ctx.Err() != nil {
			return fmt.Errorf("player %q: start a game: %w", s.Name, err)
		}
		s.Close()
	}
}

func (s *Contestant) greet(ctx context.Context) error {
	if s.Prepare != nil {
		if err := s.Prepare(s.Player); err != nil {
			return err
		}
	}
	engine, outside := s.engine()
	if outside && s.opening != nil {
		if err := engine.TellRules(ctx, s.opening, s.maxPlies); err != nil {
			return err
		}
	}
	if err := s.Player.NewGame(ctx); err != nil {
		return err
	}
	if outside && s.cores != nil {
		return engine.Pin(s.cores)
	}
	return nil
}

// engine returns the open player, if it is another process.
func (s *Contestant) engine() (*protocol.Engine, bool) {
	if process, ok := s.Player.(player.Process); ok {
		return process.Engine, true
	}
	engine, ok := s.Player.(*protocol.Engine)
	return engine, ok
}

// meter returns a function that tells the processor time that an outside engine
// has used since, or zero if that is unknown. It is nil for other players.
func (s *Contestant) meter() func() time.Duration {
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

// Pin gives the calling goroutine and the contestants' engines so many cores of their
// own, if the context asks for that.
func Pin(ctx context.Context, n int, contestants ...*Contestant) (release func(), err error) {
	cores, release, err := cputime.Pin(ctx, n)
	if err != nil {
		return nil, invalid.Options(err)
	}
	for _, s := range contestants {
		if s.cores = cores; cores != nil && !s.outside && s.threads > 1 {
			release()
			return nil, invalid.Options(fmt.Errorf("--affinity cannot pin the threads of the built-in player %q; "+
				"run it as an engine, with cmd= and option.Threads", s.Name))
		}
	}
	return release, nil
}

// Close ends the player, if it is open. How an engine exits changes no result.
func (s *Contestant) Close() {
	if s.Player != nil {
		_ = s.Player.Close()
		s.Player = nil
	}
}
