// Package panel has players search single positions, on several cores. Every
// search starts as in a new game, so its result does not depend on which job ran
// it, or on what that job searched before.
package panel

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/pool"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/search"
)

// Member is a player with its limits for each position.
type Member struct {
	Name string
	// Open returns a new instance of the player. Jobs may call it at once.
	Open   func(context.Context) (search.Player, error)
	Limits search.Limits
	// Timeout, unless zero, makes a search that takes longer an error.
	Timeout time.Duration
	// Identity is all that decides how the member plays, for stored results.
	Identity []journal.Setting
}

// Seat is one job's instance of a member. It opens the player when first needed.
type Seat struct {
	member Member
	player search.Player
}

// Search asks for a move at the end of the line.
func (s *Seat) Search(ctx context.Context, line games.Record) (result search.Result, err error) {
	if s.player == nil {
		player, err := s.member.Open(ctx)
		if err != nil {
			return result, err
		}
		s.player = player
	}
	return Ask(ctx, s.player, line, s.member.Limits, s.member.Timeout)
}

// Name returns the member's name.
func (s *Seat) Name() string { return s.member.Name }

// Ask has a player search the end of the line as in a new game. A timeout of zero
// is none.
func Ask(ctx context.Context, player search.Player, line games.Record, limits search.Limits, timeout time.Duration) (result search.Result, err error) {
	final := line.Final()
	if err = player.NewGame(ctx); err == nil {
		if timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		result, err = player.Play(ctx, search.Turn{Position: final, Start: line.Start, Moves: line.Moves, Limits: limits})
	}
	if engine, ok := player.(interface{ CheckBuild() error }); ok {
		err = cmp.Or(engine.CheckBuild(), err)
	}
	if err != nil {
		return result, fmt.Errorf("%s, searching %v: %w", player.Name(), final, err)
	}
	return result, nil
}

// Panel keeps a seat for each member in each job. It runs one Each at a time.
type Panel struct {
	seats [][]*Seat
}

// New returns a panel that runs so many jobs, and at least one.
func New(jobs int, members ...Member) *Panel {
	p := &Panel{seats: make([][]*Seat, max(jobs, 1))}
	for job := range p.seats {
		for _, member := range members {
			p.seats[job] = append(p.seats[job], &Seat{member: member})
		}
	}
	return p
}

// Each calls work for every task from 0 to count−1, with a job's seats in the
// members' order, and stops at the first error. Progress may be nil.
func (p *Panel) Each(ctx context.Context, count int, progress func(done, total int), work func(ctx context.Context, seats []*Seat, task int) error) error {
	var next atomic.Int64
	var reporting sync.Mutex
	done := -1
	advance := func() {
		reporting.Lock()
		defer reporting.Unlock()
		if done++; progress != nil {
			progress(done, count)
		}
	}
	advance()
	jobs := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, seats := range p.seats[:min(len(p.seats), count)] {
		jobs.Go(func(ctx context.Context) error {
			for task := int(next.Add(1)) - 1; task < count; task = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(ctx, seats, task); err != nil {
					return err
				}
				advance()
			}
			return nil
		})
	}
	return jobs.Wait()
}

// Close ends the players. How an engine exits changes no result.
func (p *Panel) Close() {
	for _, seats := range p.seats {
		for _, seat := range seats {
			if seat.player != nil {
				_ = seat.player.Close()
				seat.player = nil
			}
		}
	}
}
