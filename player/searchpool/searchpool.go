// Package searchpool has players search single positions, on several cores. Every
// search starts as in a new game, so its result does not depend on which job ran
// it, or on what that job searched before.
package searchpool

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/search"
)

// Player is a player with its limits for each position.
type Player struct {
	Name string
	// Open returns a new instance of the player. Jobs may call it at once.
	Open   func(context.Context) (search.Player, error)
	Limits search.Limits
	// Timeout, unless zero, makes a search that takes longer an error.
	Timeout time.Duration
	// Identity is all that decides how the player plays, for stored results.
	Identity []journal.Setting
}

// Instance is one job's instance of a player. It opens the player when first needed.
type Instance struct {
	source Player
	player search.Player
}

// Search asks for a move at the end of the line.
func (s *Instance) Search(ctx context.Context, line games.Record) (result search.Result, err error) {
	if s.player == nil {
		player, err := s.source.Open(ctx)
		if err != nil {
			return result, err
		}
		s.player = player
	}
	return Ask(ctx, s.player, line, s.source.Limits, s.source.Timeout)
}

// Name returns the player's name.
func (s *Instance) Name() string { return s.source.Name }

// Pawn returns that of a built-in player's games.Evaluation once it has searched, and otherwise zero.
func (s *Instance) Pawn() games.Score {
	if searcher, ok := s.player.(*search.Searcher); ok {
		return searcher.Pawn()
	}
	return 0
}

// Ask has a player search the end of the line as in a new game. A timeout of zero
// is none.
func Ask(
	ctx context.Context, player search.Player, line games.Record, limits search.Limits, timeout time.Duration,
) (result search.Result, err error) {
	final := line.Final()
	if err = player.NewGame(ctx); err == nil {
		if timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		result, err = player.Play(ctx, search.Turn{
			Position: final, Start: line.Start, Moves: line.Moves, Limits: limits,
		})
	}
	if engine, ok := player.(interface{ CheckBuild() error }); ok {
		err = cmp.Or(engine.CheckBuild(), err)
	}
	if err != nil {
		return result, fmt.Errorf("%s, searching %v: %w", player.Name(), final, err)
	}
	return result, nil
}

// Pool keeps an instance for each player in each job. It runs one Each at a time.
type Pool struct {
	instances [][]*Instance
}

// New returns a pool that runs so many jobs, and at least one.
func New(jobs int, players ...Player) *Pool {
	p := &Pool{instances: make([][]*Instance, max(jobs, 1))}
	for job := range p.instances {
		for _, player := range players {
			p.instances[job] = append(p.instances[job], &Instance{source: player})
		}
	}
	return p
}

// Each calls do for every task from 0 to count−1, with a job's instances in the
// players' order, and stops at the first error. Progress may be nil.
func (p *Pool) Each(
	ctx context.Context, count int, progress func(done, total int),
	do func(ctx context.Context, instances []*Instance, task int) error,
) error {
	var opened, next atomic.Int64
	var reporting sync.Mutex
	done := -1
	advance := func(int, struct{}) error {
		reporting.Lock()
		defer reporting.Unlock()
		if done++; progress != nil {
			progress(done, count)
		}
		return nil
	}
	_ = advance(0, struct{}{})
	return work.Stage[int, struct{}]{
		Jobs: min(len(p.instances), count),
		Open: func() work.Job[int, struct{}] { return job{p.instances[opened.Add(1)-1], do} },
		Take: func(ctx context.Context, _ int) (int, bool) {
			task := int(next.Add(1)) - 1
			return task, task < count && ctx.Err() == nil
		},
		Commit: advance,
	}.Run(ctx)
}

// job leaves its instances open for the next Each.
type job struct {
	instances []*Instance
	do        func(context.Context, []*Instance, int) error
}

func (j job) Do(ctx context.Context, task int) (struct{}, error) {
	return struct{}{}, j.do(ctx, j.instances, task)
}

func (job) Close() {}

// Close ends the players. How an engine exits changes no result.
func (p *Pool) Close() {
	for _, instances := range p.instances {
		for _, instance := range instances {
			if instance.player != nil {
				_ = instance.player.Close()
				instance.player = nil
			}
		}
	}
}
