package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay"
)

// searcherFlags are the flags of a command whose players search single positions.
type searcherFlags struct {
	command *cobra.Command
	stall   time.Duration
	limits  *limitFlags
	// yields, unless nil, reports whether the processor clock is only a default.
	yields func() bool
}

func addSearcherFlags(cmd *cobra.Command) *searcherFlags {
	f := &searcherFlags{command: cmd, limits: addLimitFlags(cmd, "nodes", "depth", "movetime")}
	cmd.Flags().DurationVar(&f.stall, "stall-limit", 5*time.Minute,
		"the `time`, beyond any time limit, after which an outside engine is given up")
	return f
}

// searchers reads players, and the game that they and the records show. An empty
// description means learned, or hand if the game has no model.
func (a *app) searchers(ctx context.Context, texts, paths []string) (*games.Game, []player.Settings, error) {
	specs, err := a.players(texts)
	if err != nil {
		return nil, nil, err
	}
	game, err := a.gameOfPlayers(ctx, &selfplay.MatchOptions{Players: specs, Openings: paths})
	for i, text := range texts {
		if err == nil && text == "" && game.Models[pruning.Learned] == nil {
			specs[i] = player.Settings{Name: pruning.Hand, Preset: pruning.Hand}
		}
	}
	return game, specs, err
}

// timeout is how long a search may take, where zero is for ever. Only an outside engine can stall.
func timeout(spec player.Settings, stall time.Duration) time.Duration {
	if l := spec.Limits; spec.Command != "" {
		return l.MoveTime + l.Time + l.Increment + l.Byoyomi + stall
	}
	return 0
}

// members returns searchers for a pool. A player's limits are its own, or else the
// flags', or else the fallback.
func (a *app) members(
	ctx context.Context, flags *searcherFlags, texts, paths []string, fallback player.Limits,
) (*games.Game, []searchpool.Player, error) {
	limits, cpuClock, err := a.limits(flags.limits)
	if err != nil {
		return nil, nil, err
	}
	if flags.stall <= 0 {
		return nil, nil, usagef("--stall-limit must be above zero")
	}
	game, specs, err := a.searchers(ctx, texts, paths)
	if err == nil {
		game, err = a.withRules(flags.command, game)
	}
	if err != nil {
		return nil, nil, err
	}
	if flags.yields != nil && flags.yields() && slices.ContainsFunc(specs, func(spec player.Settings) bool {
		return spec.Command != "" && cmp.Or(spec.Limits, limits, fallback).Timed()
	}) {
		cpuClock = false
	}
	if a.gamesAtOnce(flags.command) == 0 {
		a.jobs = max(1, min(a.jobs, player.JobsThatFit(specs)))
	}
	if err := player.CheckMemory(specs, a.jobs); err != nil {
		return nil, nil, usageError{err}
	}
	members := make([]searchpool.Player, len(specs))
	namesakes := map[string]int{}
	for i, spec := range specs {
		// An outside engine's name says nothing of its settings.
		if spec.Command != "" && spec.Limits != (player.Limits{}) && !strings.Contains(texts[i], "name=") {
			spec.Name += " at " + spec.Limits.String()
		}
		if namesakes[spec.Name]++; namesakes[spec.Name] > 1 {
			spec.Name = fmt.Sprintf("%s (%d)", spec.Name, namesakes[spec.Name])
		}
		spec.Limits = cmp.Or(spec.Limits, limits, fallback)
		if members[i], err = a.member(ctx, game, spec, cpuClock, flags.stall); err != nil {
			return nil, nil, err
		}
	}
	return game, members, nil
}

// member opens the player once, so that a fault in it shows before any work.
func (a *app) member(
	ctx context.Context, game *games.Game, spec player.Settings, cpuClock bool, stall time.Duration,
) (searchpool.Player, error) {
	spec, err := a.snapshot(spec)
	if err != nil {
		return searchpool.Player{}, err
	}
	own := spec.Limits
	m := searchpool.Player{
		Name: spec.Name, Limits: own.FirstMove(cpuClock), Timeout: timeout(spec, stall),
		Open: func(ctx context.Context) (search.Player, error) {
			opened, err := spec.Open(ctx, game)
			if engine, ok := opened.(*protocol.Engine); ok && len(game.ChosenRules()) > 0 {
				if err := engine.TellRules(ctx, game.Start(), 0); err != nil {
					return nil, errors.Join(err, engine.Close())
				}
			}
			return opened, err
		},
	}
	player, err := a.openForBench(ctx, game, spec, m.Limits)
	if err != nil {
		return m, err
	}
	_ = player.Close()
	identity, err := spec.Identity(game)
	var h journal.Header
	for _, setting := range identity {
		h.Add(setting.Key, setting.Value)
	}
	h.Add("limits", own)
	if cpuClock && own.Timed() {
		h.Add("clock", "cpu")
	}
	m.Identity = h.Settings
	return m, err
}

// snapshot keeps a player as it is until the command ends.
func (a *app) snapshot(spec player.Settings) (player.Settings, error) {
	spec, release, err := spec.Snapshot()
	a.cleanups = append(a.cleanups, release)
	return spec, err
}
