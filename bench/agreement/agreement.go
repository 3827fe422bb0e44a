// Package agreement scores players by how often they choose the move of a deep
// reference search, and by the score that they lose when they do not.
//
// The loss is the reference's score after its own move less that after the player's, each capped at
// ±1000. A move that proves better counts as a gain, so that the reference's noise cancels. The
// intervals take games to be independent, and not the positions of one game.
package agreement

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// Options adjusts Run. The zero value works.
type Options struct {
	Jobs     int
	Progress work.Progress
}

// Run has the players search every position, and judges their moves.
//
// A move that is not the reference's is judged by two more reference searches, one
// after each of the two moves. The root's own score would not do: it is the greatest
// of many noisy scores, and a ply shallower.
func Run(
	ctx context.Context, cache *Cache, reference searchpool.Player, players []searchpool.Player,
	positions []games.Record, o Options,
) (*Result, error) {
	if len(players) == 0 || len(positions) < 2 {
		return nil, errors.New("measuring agreement needs a player and at least two distinct positions")
	}
	judge := judge{cache: cache, pool: searchpool.New(o.Jobs, reference)}
	defer judge.pool.Close()
	if err := judge.checkCache(ctx, builtInBuild(reference), positions); err != nil {
		return nil, err
	}
	if err := judge.search(ctx, positions, o.Progress.Of("reference", "positions")); err != nil {
		return nil, err
	}
	answers, err := ask(ctx, players, positions, o)
	if err != nil {
		return nil, err
	}
	best := make([]games.Move, len(positions))
	var sequels []games.Record
	for i, line := range positions {
		if best[i], err = judge.bestMove(line); err != nil {
			return nil, err
		}
		for _, m := range disputed(best[i], answers[i]) {
			sequels = append(sequels, analysis.Extend(line, m))
		}
	}
	if err := judge.search(ctx, sequels, o.Progress.Of("judging", "positions")); err != nil {
		return nil, err
	}

	samples := make([]sample, len(players))
	for i, line := range positions {
		for player, answer := range answers[i] {
			loss := 0
			if answer.Move != best[i] {
				ideal := search.Result{Move: best[i], Declare: best[i] == games.NoMove && canDeclare(line)}
				loss = judge.worth(line, ideal) - judge.worth(line, answer)
			}
			samples[player].add(answer, answer.Move == best[i], loss)
		}
	}
	result := &Result{
		Game: cache.game.Name, Positions: len(positions), Reference: reference.Name, Searched: judge.searched,
	}
	starts := gameStarts(positions)
	for i, player := range players {
		result.Players = append(result.Players, samples[i].summary(player.Name, &samples[0], starts))
	}
	return result, nil
}

func canDeclare(line games.Record) bool {
	declarer, ok := line.Final().(games.Declarer)
	return ok && declarer.CanDeclare()
}

// ask returns the answers by position and player. All players search a position one
// after another in one job, and take turns at going first, so that a change in the
// machine's load falls on all alike.
func ask(
	ctx context.Context, players []searchpool.Player, positions []games.Record, o Options,
) ([][]search.Result, error) {
	field := searchpool.New(o.Jobs, players...)
	defer field.Close()
	answers := make([][]search.Result, len(positions))
	askAll := func(ctx context.Context, instances []*searchpool.Instance, i int) (err error) {
		answers[i] = make([]search.Result, len(instances))
		for turn := 0; turn < len(instances) && err == nil; turn++ {
			player := (i + turn) % len(instances)
			answers[i][player], err = instances[player].Search(ctx, positions[i])
		}
		return err
	}
	return answers, field.Each(ctx, len(positions), o.Progress.Of("players", "positions"), askAll)
}

// disputed returns the distinct moves that were chosen, or none if all agree.
func disputed(best games.Move, answers []search.Result) []games.Move {
	moves := []games.Move{best}
	for _, answer := range answers {
		if !slices.Contains(moves, answer.Move) {
			moves = append(moves, answer.Move)
		}
	}
	if len(moves) == 1 {
		return nil
	}
	return slices.DeleteFunc(moves, func(m games.Move) bool { return m == games.NoMove })
}

// judge is the reference, behind its cache.
type judge struct {
	cache    *Cache
	pool     *searchpool.Pool
	searched int
}

// search puts the lines in the cache.
func (j *judge) search(ctx context.Context, lines []games.Record, progress func(done, total int)) error {
	missing := slices.DeleteFunc(slices.Clone(lines), func(line games.Record) bool {
		_, found := j.cache.get(line)
		return found
	})
	j.searched += len(missing)
	assess := func(ctx context.Context, instances []*searchpool.Instance, i int) error {
		v, err := verdictOn(ctx, instances[0], missing[i])
		if err != nil {
			return err
		}
		return j.cache.put(missing[i], v)
	}
	return j.pool.Each(ctx, len(missing), progress, assess)
}

func verdictOn(ctx context.Context, reference *searchpool.Instance, line games.Record) (verdict, error) {
	opinion, err := analysis.Assess(ctx, reference, line)
	v := verdict{Score: opinion.Score}
	if len(opinion.Line) > 0 {
		v.Move = line.Final().FormatMove(opinion.Line[0])
	}
	return v, err
}

// probes is how many cached searches a new build must repeat.
const probes = 12

// checkCache voids the searches of a build that searched otherwise. A loss is the
// difference of two scores, which must come from the same search.
func (j *judge) checkCache(ctx context.Context, build string, positions []games.Record) error {
	if build == "" || build == j.cache.build {
		return nil
	}
	var stale atomic.Bool
	err := j.pool.Each(ctx, min(probes, len(positions)), nil,
		func(ctx context.Context, instances []*searchpool.Instance, i int) error {
			cached, found := j.cache.get(positions[i])
			if !found || stale.Load() {
				return nil
			}
			v, err := verdictOn(ctx, instances[0], positions[i])
			stale.CompareAndSwap(false, v != cached)
			return err
		})
	if err != nil {
		return err
	}
	e := entry{Build: build, Stale: stale.Load()}
	j.cache.adopt(e)
	return j.cache.journal.Append(e)
}

func (j *judge) bestMove(line games.Record) (games.Move, error) {
	v, _ := j.cache.get(line)
	if v.Move == "" {
		return games.NoMove, nil
	}
	m, err := line.Final().ParseMove(v.Move)
	if err != nil {
		return m, fmt.Errorf("a move in the cache: %w", err)
	}
	return m, nil
}

// worth returns the mover's score after an answer whose sequel has been searched.
func (j *judge) worth(line games.Record, answer search.Result) games.Score {
	switch {
	case answer.Declare:
		return analysis.Ceiling
	case answer.Move == games.NoMove:
		return -analysis.Ceiling
	}
	v, _ := j.cache.get(analysis.Extend(line, answer.Move))
	return analysis.Capped(-v.Score)
}
