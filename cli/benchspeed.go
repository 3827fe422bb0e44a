package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

type speedRun struct {
	Game      string              `json:"game"`
	Positions int                 `json:"positions"`
	Clock     string              `json:"clock"`
	Players   []bench.Measurement `json:"players"`
}

func (a *app) measureSpeed(
	ctx context.Context, flags *benchFlags, texts []string, fallback player.Limits,
) (speedRun, error) {
	limits, cpuClock, err := a.limits(flags.limits)
	if err != nil {
		return speedRun{}, err
	}
	if flags.count < 0 || flags.stall <= 0 {
		return speedRun{}, usagef("--count cannot be negative, and --stall-limit must be above zero")
	}
	var paths []string
	if flags.positions != "" {
		if paths, err = a.rereadable(ctx, flags.positions); err != nil {
			return speedRun{}, err
		}
	}
	game, specs, err := a.searchers(ctx, texts, paths)
	if err != nil {
		return speedRun{}, err
	}

	entrants := make([]bench.Entrant, len(specs))
	for i, spec := range specs {
		spec.Limits = cmp.Or(spec.Limits, limits, fallback)
		entrant := &entrants[i]
		entrant.Limits, entrant.Timeout = spec.Limits.FirstMove(cpuClock), timeout(spec, flags.stall)
		if entrant.Player, err = a.openForBench(ctx, game, spec, entrant.Limits); err != nil {
			return speedRun{}, err
		}
	}
	positions, err := a.benchPositions(ctx, game, paths, flags.count)
	if err != nil {
		return speedRun{}, err
	}

	bar := a.progress("searching", "positions")
	defer bar.Finish()
	players, err := bench.Speed(ctx, entrants, positions, bar.Update)
	for _, m := range players {
		if m.Nodes == 0 {
			a.warnf("%s reported no nodes, so its speed is unknown", m.Name)
		}
	}
	return speedRun{game.Name, len(positions), flags.limits.clock, players}, err
}

func (a *app) benchPositions(ctx context.Context, game *games.Game, paths []string, count int) ([]games.Record, error) {
	if len(paths) == 0 {
		bar := a.progress("making", "positions")
		defer bar.Finish()
		return bench.Positions(ctx, game, bench.PositionOptions{Count: count, Seed: a.seed, Progress: bar.Update})
	}
	positions, err := bench.Pick(records.Read(ctx, game, paths, a.recordOptions()), count)
	switch {
	case err != nil:
		return nil, err
	case len(positions) == 0:
		return nil, fmt.Errorf("%s: the game is over in every position", paths[0])
	case len(positions) < count:
		a.warnf("%s has only %d positions to search", paths[0], len(positions))
	}
	return positions, nil
}

// openForBench returns a player that lasts until the command ends.
func (a *app) openForBench(
	ctx context.Context, game *games.Game, spec player.Settings, limits search.Limits,
) (search.Player, error) {
	player, err := spec.Open(ctx, game)
	if err != nil {
		return nil, err
	}
	a.cleanups = append(a.cleanups, func() { _ = player.Close() })
	switch player := player.(type) {
	case *search.Searcher:
		for _, warning := range player.Warnings() {
			a.warnf("%s", warning)
		}
		if limits.CPUClock && spec.Threads > 1 {
			a.warnf("--clock cpu counts the time of one of the %d threads of %s", spec.Threads, player.Name())
		}
	case *protocol.Engine:
		if err := player.CheckLimits(limits); err != nil {
			return nil, usageError{err}
		}
	}
	return player, nil
}
