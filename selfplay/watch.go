package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
)

// Watcher follows the journal of a match or a tuning run while another process
// writes it. The zero value works. It is not safe for concurrent use.
type Watcher struct {
	tail   journal.Tail
	header journal.Header
	// At most one of match and tuning is set.
	match  *watchedMatch
	tuning *watchedTuning
}

// Snapshot is how a run stands. Later updates leave it as it is.
type Snapshot struct {
	// Kind is "match", "tuning run", or another kind of which only the settings
	// are known.
	Kind, Game string
	Settings   []Setting
	// Pairs counts the finished pairs, and Planned those that a tuning run plays.
	Pairs, Planned int
	// Match is the result of a match, and Params the estimate of a tuning run.
	Match  *MatchResult
	Params []TuneChange
	// Path holds a few hundred evenly spaced points of the run so far.
	Path []PathPoint
	// Games lists the games of a match, in the order of its game file.
	Games []GameHeading
}

// PathPoint is how a run stood after a number of pairs. For a match of two
// players the values are Elo, Elo95 and, under a test, LLR. For a tuning run they
// are those of the parameters.
type PathPoint struct {
	Pairs  int       `json:"pairs"`
	Values []float64 `json:"values"`
}

// GameHeading is a game without its moves.
type GameHeading struct {
	Players [2]string
	Outcome games.Outcome
	// Plies counts the moves after the opening.
	Plies int
}

// Update reads what the journal has gained since the last call, and starts over
// if it is another journal. When ctx ends or a line is at fault, it returns the
// error together with all that it has read; the next call goes on from there.
func (w *Watcher) Update(ctx context.Context, file io.ReaderAt) (Snapshot, error) {
	err := w.read(ctx, file)
	if errors.Is(err, journal.ErrReplaced) {
		*w = Watcher{}
		err = w.read(ctx, file)
	}
	s := Snapshot{Kind: w.header.Kind, Game: w.header.Value("game")}
	for _, setting := range w.header.Settings {
		s.Settings = append(s.Settings, Setting{setting.Name, setting.Value})
	}
	if w.match != nil {
		err = errors.Join(err, w.match.describe(&s))
	} else if w.tuning != nil {
		w.tuning.describe(&s)
	}
	return s, err
}

func (w *Watcher) read(ctx context.Context, file io.ReaderAt) error {
	return w.tail.Read(file, func(h journal.Header) (err error) {
		switch w.header = h; h.Kind {
		case matchKind:
			w.match, err = watchMatch(h)
		case tuneKind:
			w.tuning, err = watchTuning(h)
		}
		return err
	}, func(data []byte, offset int64) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case w.match != nil:
			return w.match.add(data, offset)
		case w.tuning != nil:
			return w.tuning.add(data)
		}
		return nil
	})
}

// Record reads the game at an index of the last snapshot's Games.
func (w *Watcher) Record(game *games.Game, file io.ReaderAt, index int) (games.Record, error) {
	if w.match == nil || index < 0 || index >= len(w.match.games) {
		return games.Record{}, fmt.Errorf("the run has no game %d", index+1)
	}
	data, err := journal.RecordAt(file, w.match.offsets[index/2])
	if err != nil {
		return games.Record{}, err
	}
	e, err := parseEntry(data)
	if err != nil {
		return games.Record{}, err
	}
	opening, err := game.ParseLine(e.Opening)
	if err != nil {
		return games.Record{}, fmt.Errorf("the opening: %w", err)
	}
	record, err := e.Games[index%2].record(opening)
	record.Players = w.match.games[index].Players
	record.Tags = []games.Tag{{Name: "Event", Value: "Sentei match"}, {Name: "Date", Value: e.Date}}
	return record, err
}

type watchedMatch struct {
	ledger *ledger
	games  []GameHeading
	// offsets locates the pairs that count, and waiting the others by number.
	offsets []int64
	waiting map[int]int64
	path    thinPath
}

func watchMatch(h journal.Header) (*watchedMatch, error) {
	l, err := ledgerOf(h)
	if err != nil {
		return nil, err
	}
	m := &watchedMatch{ledger: l, waiting: map[int]int64{}}
	l.onCount = m.count
	return m, nil
}

func (m *watchedMatch) add(data []byte, offset int64) error {
	e, err := parseEntry(data)
	if err != nil {
		return err
	}
	if !m.ledger.finished(e.Pair) {
		m.waiting[e.Pair] = offset
	}
	return m.ledger.add(e)
}

func (m *watchedMatch) count(e *entry) error {
	_, players := m.ledger.locate(e.Pair)
	for i := range e.Games {
		names := [2]string{m.ledger.players[players[i]].Name, m.ledger.players[players[1-i]].Name}
		m.games = append(m.games, GameHeading{names, e.Games[i].outcome(), len(e.Games[i].Scores)})
	}
	m.offsets = append(m.offsets, m.waiting[e.Pair])
	delete(m.waiting, e.Pair)
	if len(m.ledger.players) > 2 || !m.path.wants(len(m.offsets)) {
		return nil
	}
	result, err := m.ledger.result()
	m.path.add(m.point(result.Pairing))
	return err
}

func (m *watchedMatch) point(p *Pairing) PathPoint {
	point := PathPoint{len(m.offsets), []float64{p.Elo, p.Elo95}}
	if p.LLR != nil {
		point.Values = append(point.Values, *p.LLR)
	}
	return point
}

func (m *watchedMatch) describe(s *Snapshot) error {
	s.Pairs, s.Games = len(m.offsets), slices.Clip(m.games)
	result, err := m.ledger.result()
	if err != nil {
		return err
	}
	if s.Match = &result; result.Pairing != nil && s.Pairs > 0 {
		s.Path = m.path.through(m.point(result.Pairing))
	}
	return nil
}

// mostPathPoints is about as many as a chart can show.
const mostPathPoints = 400

// thinPath keeps a point every 2^halvings pairs.
type thinPath struct {
	points   []PathPoint
	halvings int
}

func (p *thinPath) wants(pairs int) bool { return pairs%(1<<p.halvings) == 0 }

func (p *thinPath) add(point PathPoint) {
	if p.points = append(p.points, point); len(p.points) > mostPathPoints {
		p.halvings++
		p.points = slices.DeleteFunc(p.points, func(point PathPoint) bool { return !p.wants(point.Pairs) })
	}
}

// through returns a copy of the path that ends at the latest point.
func (p *thinPath) through(latest PathPoint) []PathPoint {
	points := slices.Clone(p.points)
	if !p.wants(latest.Pairs) {
		points = append(points, latest)
	}
	return points
}
