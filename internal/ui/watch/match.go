package watch

import (
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/selfplay"
)

type watchedMatch struct {
	scoreboard *matchlog.Scoreboard
	games      []GameHeading
	// offsets locates the pairs that count, and waiting the others by number.
	offsets []int64
	waiting map[int]int64
	path    thinPath
}

func watchMatch(h journal.Header) (*watchedMatch, error) {
	l, err := matchlog.FromHeader(h)
	if err != nil {
		return nil, err
	}
	m := &watchedMatch{scoreboard: l, waiting: map[int]int64{}}
	l.OnCount = m.count
	return m, nil
}

func (m *watchedMatch) add(data []byte, offset int64) error {
	e, err := matchlog.ParseEntry(data)
	if err != nil {
		return err
	}
	if !m.scoreboard.Finished(e.Pair) {
		m.waiting[e.Pair] = offset
	}
	return m.scoreboard.Add(e)
}

func (m *watchedMatch) count(e *matchlog.Entry) error {
	_, players := m.scoreboard.Locate(e.Pair)
	for i := range e.Games {
		first := e.PlayerOn(i, games.First)
		names := [2]string{m.scoreboard.Players[players[first]].Name, m.scoreboard.Players[players[1-first]].Name}
		m.games = append(m.games, GameHeading{names, e.Games[i].Outcome(), len(e.Games[i].Scores)})
	}
	m.offsets = append(m.offsets, m.waiting[e.Pair])
	delete(m.waiting, e.Pair)
	if len(m.scoreboard.Players) > 2 || !m.path.wants(len(m.offsets)) {
		return nil
	}
	result, err := selfplay.ResultOf(&m.scoreboard.Standings)
	m.path.add(m.point(result.Pairing))
	return err
}

func (m *watchedMatch) point(p *selfplay.Pairing) Point {
	point := Point{len(m.offsets), []float64{p.Elo, p.Elo95}, []float64{p.EloLow, p.EloHigh}}
	if p.LLR != nil {
		point.Values = append(point.Values, *p.LLR)
	}
	return point
}

func (m *watchedMatch) describe(s *Snapshot) error {
	s.Pairs, s.Games = len(m.offsets), slices.Clip(m.games)
	result, err := selfplay.ResultOf(&m.scoreboard.Standings)
	if err != nil {
		return err
	}
	if s.Match = &result; result.Pairing != nil && s.Pairs > 0 {
		s.Path = m.path.through(m.point(result.Pairing))
	}
	return nil
}
