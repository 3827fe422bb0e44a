package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
)

// Match plays colour-swapped pairs of games, and returns their statistics. Once
// play has begun, an error comes with the result so far. If ctx ends the error
// is ctx's, and Dir holds every finished pair.
func Match(ctx context.Context, game *games.Game, options MatchOptions) (result MatchResult, err error) {
	m, err := newMatch(ctx, game, options)
	if err != nil {
		return MatchResult{}, err
	}
	first := m.newJob()
	defer first.Close()
	if err := m.checkPlayers(ctx, first.seats); err != nil {
		return MatchResult{}, err
	}
	if m.Dir != "" {
		if err := m.openFolder(); err != nil {
			return MatchResult{}, err
		}
		defer func() { err = errors.Join(err, m.folder.close(m.ledger.reach == 0)) }()
	}
	if err := attach(ctx, m.Workers, m.Dir); err != nil {
		return MatchResult{}, err
	}
	err = m.play(ctx, first)
	result, statsErr := m.ledger.result()
	return result, errors.Join(err, statsErr)
}

// match is a match in progress.
type match struct {
	MatchOptions
	game    *games.Game
	referee *referee
	// book is nil if openings are generated, and folder if there is no Dir.
	book   *book
	folder *folder
	// stream selects the generated openings, and tuned names the parameters that
	// each trial sets. Only tuning changes them.
	stream openingStream
	tuned  []string

	// mutex guards ledger, schedule, folder and the options' callbacks.
	mutex sync.Mutex
	// turn is signalled when a pair is counted.
	turn     sync.Cond
	ledger   *ledger
	schedule schedule
	// told counts the warnings given, by subject.
	told map[string]int
}

func newMatch(ctx context.Context, game *games.Game, options MatchOptions) (*match, error) {
	if err := options.check(); err != nil {
		return nil, optionsError{err}
	}
	m := &match{MatchOptions: options.withDefaults(), game: game, told: map[string]int{}}
	m.turn.L = &m.mutex
	if m.Log != nil {
		m.Log = &sharedWriter{writer: m.Log}
	}
	var err error
	if m.referee, err = newReferee(game, m.MatchOptions); err != nil {
		return nil, optionsError{err}
	}
	players := make([]PlayerResult, len(m.Players))
	for i, player := range m.Players {
		if m.Players[i], err = player.withModel(); err != nil {
			return nil, fmt.Errorf("player %q: %w", player.Name, err)
		}
		players[i] = PlayerResult{Name: player.Name, Limits: player.Limits.String()}
	}
	if m.book, err = readBook(ctx, game, m.MatchOptions); err != nil {
		return nil, err
	}
	openings := 0
	if m.book != nil {
		openings = len(m.book.lines)
	}
	m.ledger = newLedger(players, m.Gauntlet, m.SPRT, openings)
	return m, nil
}

func (m *match) play(ctx context.Context, first *job) error {
	m.schedule = newSchedule(m.ledger, m.plannedPairs(), m.Budget)
	m.warnOfPlan()
	if err := m.report(); err != nil {
		return err
	}
	stage := m.stage(ctx, first)
	stage.Take, stage.Commit = m.take, m.commit
	return stage.Run(ctx, m.Workers)
}

func attach(ctx context.Context, workers work.Workers, dir string) error {
	if workers == nil {
		return nil
	}
	return workers.Attach(ctx, dir)
}

// take returns the next pair to play, if there is one.
func (m *match) take(ctx context.Context, jobs int) (trial, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for ctx.Err() == nil && m.schedule.tooFarAhead(jobs) {
		await(ctx, &m.turn)
	}
	if ctx.Err() != nil {
		return trial{}, false
	}
	pair, ok := m.schedule.take()
	return trial{Pair: pair}, ok
}

// await is turn.Wait that also returns when ctx ends.
func await(ctx context.Context, turn *sync.Cond) {
	defer context.AfterFunc(ctx, func() {
		turn.L.Lock()
		defer turn.L.Unlock()
		turn.Broadcast()
	})()
	turn.Wait()
}

// commit stores a pair as soon as it has finished, and counts it in its turn.
func (m *match) commit(_ trial, e *entry) error {
	if m.folder != nil {
		if err := m.render(e); err != nil {
			return err
		}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.ledger.closed {
		return work.ErrEnough
	}
	e.Spent = m.schedule.spent().Milliseconds()
	if m.folder != nil {
		if err := m.folder.journal.Append(e); err != nil {
			return err
		}
	}
	m.warnOfFaults(e)
	if err := m.ledger.add(e); err != nil {
		return err
	}
	if m.ledger.copies > 0 {
		m.warnAtMost(1, "copies", "games repeat: a pair was a copy of an earlier one, and copies are not counted as evidence")
	}
	m.turn.Broadcast()
	if err := m.report(); err != nil || !m.ledger.closed {
		return err
	}
	return work.ErrEnough
}

func (m *match) report() error {
	if m.Standing != nil {
		result, err := m.ledger.result()
		if err != nil {
			return err
		}
		m.Standing(result)
	}
	if m.Progress != nil {
		m.Progress(m.schedule.progress())
	}
	return nil
}

// sharedWriter lets engines share a log.
type sharedWriter struct {
	mutex  sync.Mutex
	writer io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.writer.Write(data)
}
