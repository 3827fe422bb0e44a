// Package watch follows matches and tuning runs through their journals, for the
// reports and the web page. It plays no games.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/selfplay"
)

// Watcher follows the journal of a match or a tuning run while another process
// writes it. The zero value works. It is not safe for concurrent use.
type Watcher struct {
	// Plan is that of the journal's folder, if the caller has read it.
	Plan matchlog.Plan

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
	Settings   []selfplay.Setting
	// Pairs counts the finished pairs, and Planned is how many were asked for, if that is known.
	Pairs, Planned int
	// Singles marks a match that plays one game in place of each pair.
	Singles bool
	// Unfinished marks a run that is at work, or was stopped before its end.
	Unfinished bool
	// Match is the result of a match, and Params has the values that a tuning run gives for its pairs so far.
	Match  *selfplay.MatchResult
	Params []selfplay.TuneChange
	// Path holds a few hundred evenly spaced points of the run so far.
	Path []Point
	// Games lists the games of a match, in the order of its game file.
	Games []GameHeading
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
		*w = Watcher{Plan: w.Plan}
		err = w.read(ctx, file)
	}
	s := Snapshot{Kind: w.header.Kind, Game: w.header.Value("game"), Planned: w.Plan.Pairs}
	s.Unfinished = w.Plan.Version > 0 && !w.Plan.Finished
	s.Singles = w.header.Value("single-games") != ""
	for _, setting := range w.header.Settings {
		s.Settings = append(s.Settings, selfplay.Setting{Key: setting.Name, Value: setting.Value})
	}
	if w.match != nil {
		err = errors.Join(err, w.match.describe(&s))
	} else if w.tuning != nil {
		w.tuning.describe(&s, w.Plan)
	}
	return s, err
}

func (w *Watcher) read(ctx context.Context, file io.ReaderAt) error {
	return w.tail.Read(file, func(h journal.Header) (err error) {
		switch w.header = h; h.Kind {
		case matchlog.MatchKind:
			w.match, err = watchMatch(h)
		case matchlog.TuneKind:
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
	each := len(w.match.games) / len(w.match.offsets)
	data, err := journal.RecordAt(file, w.match.offsets[index/each])
	if err != nil {
		return games.Record{}, err
	}
	e, err := matchlog.ParseEntry(data)
	if err != nil {
		return games.Record{}, err
	}
	pair, err := e.Records(game)
	record := pair[index%len(pair)]
	record.Players = w.match.games[index].Players
	return record, err
}
