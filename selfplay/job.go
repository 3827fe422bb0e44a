package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// trial is a pair to play: the unit of work of a match and of tuning.
type trial struct {
	Pair int `json:"pair"`
	// Values holds, for each seat, those of the parameters being tuned.
	Values [2][]float64 `json:"values,omitzero"`
}

// job plays one game at a time, with players of its own.
type job struct {
	*match
	seats []*seat
	maker *openingMaker
}

func (m *match) newJob() *job {
	j := &job{match: m}
	for _, player := range m.Players {
		s := newSeat(m.game, player, m.MatchOptions)
		if m.playsApart(player) {
			s.outside = true
			s.open = func(ctx context.Context) (search.Player, error) {
				return player.openApart(ctx, m.game, m.MatchOptions)
			}
		}
		j.seats = append(j.seats, s)
	}
	return j
}

// stage lacks Take and Commit. The first job has its players open already.
func (m *match) stage(ctx context.Context, first *job) work.Stage[trial, *matchlog.Entry] {
	return work.Stage[trial, *matchlog.Entry]{
		Jobs:     m.Jobs,
		First:    first,
		Open:     func() work.Job[trial, *matchlog.Entry] { return m.newJob() },
		Workers:  m.Workers,
		Describe: func() (work.Task, error) { return m.task(ctx, first.seats) },
		Check:    m.checkPair,
	}
}

func (j *job) Close() {
	for _, s := range j.seats {
		s.close()
	}
}

func (j *job) Do(ctx context.Context, t trial) (*matchlog.Entry, error) {
	round, players := j.scoreboard.Locate(t.Pair)
	openings, err := j.openings(ctx, round)
	if err != nil {
		return nil, err
	}
	for i, values := range t.Values {
		if len(values) != len(j.tuned) {
			return nil, fmt.Errorf("pair %d has %d values for %d parameters", t.Pair, len(values), len(j.tuned))
		}
		j.seats[players[i]].prepare = func(player search.Player) error { return j.configure(player, values) }
	}
	release, err := pin(ctx, coresPerGame(j.Players), j.seats[players[0]], j.seats[players[1]])
	if err != nil {
		return nil, err
	}
	defer release()
	played, err := j.referee.playPair(ctx, openings, j.handicap, j.seats[players[0]], j.seats[players[1]])
	// A changed file comes first, since it may be why the pair failed.
	if err := cmp.Or(j.Players[players[0]].checkBuild(), j.Players[players[1]].checkBuild(), err); err != nil {
		return nil, err
	}
	return newEntry(j.game, t.Pair, openings, j.handicap, played), nil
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
	return nil
}

func (j *job) openings(ctx context.Context, round int) (openings [2]games.Record, err error) {
	places := j.openingsOf(round)
	openings[0], err = j.opening(ctx, places[0])
	if openings[1] = openings[0]; err == nil && places[1] != places[0] {
		openings[1], err = j.opening(ctx, places[1])
	}
	return openings, err
}

func (j *job) opening(ctx context.Context, place int) (opening games.Record, err error) {
	if j.book != nil {
		return j.book.opening(place)
	}
	if j.maker == nil {
		if j.maker, err = newOpeningMaker(j.game); err != nil {
			return opening, err
		}
		j.maker.start = j.startOfOpenings()
	}
	return j.maker.opening(ctx, j.Seed, j.stream, place)
}

func newEntry(game *games.Game, index int, openings [2]games.Record, h *handicap, pair playedPair) *matchlog.Entry {
	e := &matchlog.Entry{Pair: index, Date: today(), Opening: game.FormatLine(openings[0])}
	for i, played := range pair {
		p := openings[i].Final()
		if i == 0 {
			e.Opener = p.Side()
		} else if h != nil {
			e.Handicap = &matchlog.Handicap{Giver: h.giver, Opening: game.FormatLine(openings[1]), Opener: p.Side()}
		}
		e.Games[i] = matchlog.NewGame(p, played.Record, len(openings[i].Moves))
		e.Games[i].Fault = played.fault
		e.Games[i].Processor = [2]int64{played.processor[0].Microseconds(), played.processor[1].Microseconds()}
	}
	return e
}

func today() string { return time.Now().Format("2006.01.02") }
