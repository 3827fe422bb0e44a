package selfplay

import (
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// probeNodes is enough for a search to fill its history tables.
const probeNodes = 50_000

// restartIfNeeded gives a new process for every game to each revision that does not forget its last one. Its
// games would otherwise depend on which job or worker plays them. Under a clock they never repeat anyway.
func (m *match) restartIfNeeded(ctx context.Context, first *job) {
	if slices.ContainsFunc(m.Players, func(p PlayerSpec) bool { return p.Limits.Timed() }) {
		return
	}
	for i, p := range m.Players {
		if !p.FromGit() || p.Restart || p.ThreadCount() > 1 || !m.remembers(ctx, p) {
			continue
		}
		m.Warn(fmt.Sprintf("%s repeats no search after a new game, so it is restarted for each", p.Name))
		m.Players[i].Restart = true
		first.contestants[i].Close()
		first.contestants[i] = referee.NewContestant(m.game, m.Players[i], m.Players, m.openOptions())
	}
}

// remembers has a new process search one position in two games. Its faults are left for the match to meet.
func (m *match) remembers(ctx context.Context, p PlayerSpec) bool {
	engine, err := p.OpenWith(ctx, m.game, player.OpenOptions{HandshakeTimeout: m.HandshakeTimeout})
	if err != nil {
		return false
	}
	defer func() { _ = engine.Close() }()
	limits := search.Limits{Depth: p.Limits.Depth}
	if p.Limits.Nodes > 0 {
		limits.Nodes = probeNodes
	}
	var answers [2]string
	for i := range answers {
		result, err := searchpool.Ask(ctx, engine, games.Record{Start: m.game.Start()}, limits, m.referee.StallLimit)
		if err != nil {
			return false
		}
		answers[i] = fmt.Sprint(result.Move, result.Score, result.Nodes)
	}
	return answers[0] != answers[1]
}
