package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// trial is a pair to play: the unit of work of a match and of tuning.
type trial struct {
	Pair int `json:"pair"`
	// Values holds, for each side, those of the parameters being tuned.
	Values [2][]float64 `json:"values,omitzero"`
}

// job plays one game at a time, with players of its own.
type job struct {
	*match
	contestants []*referee.Contestant
	generator   *openings.Generator
	// prepare, unless nil, is called for each player before each game.
	prepare func(search.Player) error
}

func (m *match) newJob() *job {
	j := &job{match: m}
	for _, p := range m.Players {
		j.contestants = append(j.contestants, referee.NewContestant(m.game, p, m.Players, m.openOptions()))
	}
	return j
}

// stage lacks Take and Commit. The first job has its players open already.
func (m *match) stage(ctx context.Context, first *job) work.Stage[trial, *matchlog.Entry] {
	m.restartIfNeeded(ctx, first)
	return work.Stage[trial, *matchlog.Entry]{
		Jobs:     m.Jobs,
		First:    first,
		Open:     func() work.Job[trial, *matchlog.Entry] { return m.newJob() },
		Workers:  m.Workers,
		Describe: func() (work.Task, error) { return m.task(ctx, first.contestants) },
		Check:    m.checkPair,
	}
}

func (j *job) Close() {
	for _, s := range j.contestants {
		s.Close()
	}
}

func (j *job) Do(ctx context.Context, t trial) (*matchlog.Entry, error) {
	round, players := j.scoreboard.Locate(t.Pair)
	starts, err := j.openings(ctx, round)
	if err != nil {
		return nil, err
	}
	for i, values := range t.Values {
		if len(values) != len(j.tuned) {
			return nil, fmt.Errorf("pair %d has %d values for %d parameters", t.Pair, len(values), len(j.tuned))
		}
		j.contestants[players[i]].Prepare = func(player search.Player) error { return j.configure(player, values) }
	}
	release, err := referee.Pin(ctx, player.CoresPerGame(j.Players), j.contestants[players[0]],
		j.contestants[players[1]])
	if err != nil {
		return nil, err
	}
	defer release()
	e := j.newEntry(t.Pair)
	err = j.referee.PlayPair(ctx, j.game, e, starts,
		[2]*referee.Contestant{j.contestants[players[0]], j.contestants[players[1]]})
	// A changed file comes first, since it may be why the pair failed.
	if err := cmp.Or(j.Players[players[0]].CheckBuild(), j.Players[players[1]].CheckBuild(), err); err != nil {
		return nil, err
	}
	return e, nil
}

func (j *job) configure(player search.Player, values []float64) (err error) {
	for i, name := range j.tuned {
		switch player := player.(type) {
		case *search.Searcher:
			err = player.Set(name, int(values[i]))
		case *protocol.Engine:
			err = player.SetOption(name, spsa.Format(values[i]))
		}
		if err != nil {
			return err
		}
	}
	if j.prepare != nil {
		return j.prepare(player)
	}
	return nil
}

func (j *job) openings(ctx context.Context, round int) (starts []games.Record, err error) {
	places := j.openingsOf(round)
	first, err := j.opening(ctx, places[0])
	if starts = slices.Repeat([]games.Record{first}, len(places)); err == nil && places[len(places)-1] != places[0] {
		starts[1], err = j.opening(ctx, places[1])
	}
	return starts, err
}

func (j *job) opening(ctx context.Context, place int) (opening games.Record, err error) {
	if j.book != nil {
		return j.book.Opening(place)
	}
	if j.generator == nil {
		if j.generator, err = openings.NewGenerator(j.game); err != nil {
			return opening, err
		}
		j.generator.Start = j.startOfOpenings()
	}
	return j.generator.Opening(ctx, j.Seed, j.stream, place)
}
