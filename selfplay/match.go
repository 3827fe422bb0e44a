package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// Match plays colour-swapped pairs of games, and returns their statistics. Once
// play has begun, an error comes with the result so far. If ctx ends the error
// is ctx's, and Dir holds every finished pair. If forfeits decide the result, the
// match stops early with ErrForfeits.
func Match(ctx context.Context, game *games.Game, options MatchOptions) (result MatchResult, err error) {
	m, err := newMatch(ctx, game, options)
	if err != nil {
		return MatchResult{}, err
	}
	defer m.release()
	first := m.newJob()
	defer first.Close()
	if err := m.checkPlayers(ctx, first.contestants); err != nil {
		return MatchResult{}, err
	}
	if m.Dir != "" {
		if err := m.openFolder(); err != nil {
			return MatchResult{}, err
		}
		defer func() { err = errors.Join(err, m.closeFolder(err)) }()
		if err := m.plan().Write(m.Dir); err != nil {
			return MatchResult{}, err
		}
	}
	if err := work.Attach(ctx, m.Workers, m.Dir); err != nil {
		return MatchResult{}, err
	}
	err = m.play(ctx, first)
	result, statsErr := ResultOf(&m.scoreboard.Standings)
	if forfeits := result.Err(); forfeits != nil && (err == nil || errors.Is(err, ErrForfeits)) {
		err = forfeits
	}
	return result, errors.Join(err, statsErr)
}

// match is a match in progress.
type match struct {
	MatchOptions
	game    *games.Game
	referee *referee.Referee
	// book is nil if openings are generated, and folder if there is no Dir.
	book   *openings.Book
	folder *folder
	// handicap is nil if the players swap sides.
	handicap *openings.Handicap
	// stream selects the generated openings, and tuned names the parameters that
	// each trial sets. Only tuning changes them.
	stream openings.Stream
	tuned  []string
	// idNames holds the names that outside engines give themselves, by player.
	idNames map[int]string
	// release ends the players' snapshots.
	release func()

	// mutex guards scoreboard, schedule, folder and the options' callbacks.
	mutex sync.Mutex
	// turn is signalled when a pair is counted.
	turn       sync.Cond
	scoreboard *matchlog.Scoreboard
	schedule   schedule
	streak     streak
	// told counts the warnings given, by subject.
	told map[string]int
}

func newMatch(ctx context.Context, game *games.Game, options MatchOptions) (*match, error) {
	if err := options.check(); err != nil {
		return nil, invalid.Options(err)
	}
	m := &match{MatchOptions: options.withDefaults(), game: game, told: map[string]int{}, idNames: map[int]string{}}
	m.turn.L = &m.mutex
	if m.Log != nil {
		m.Log = &sharedWriter{writer: m.Log}
	}
	var err error
	if m.referee, err = referee.New(game, referee.Options{
		Adjudication: referee.Adjudication(m.Adjudication), CPUClock: m.CPUClock,
		TimeMargin: m.TimeMargin, StallLimit: m.StallLimit, Pause: m.Pause,
		NoteNames: m.Saving.Notes, NoteLines: m.Saving.NoteLines,
	}); err != nil {
		return nil, invalid.Options(err)
	}
	players := make([]matchlog.Player, len(m.Players))
	for i, p := range m.Players {
		if p, err = p.Compile(ctx, revision.Cache{Warn: m.Warn}); err != nil {
			return nil, fmt.Errorf("player %q: %w", p.Name, err)
		}
		m.Players[i], players[i] = p, matchlog.Player{
			Name: p.Name, Limits: p.Limits.String(),
			Commit: p.Built.Commit, Bench: p.Built.Bench, BenchNPS: p.Built.NPS,
		}
	}
	if m.book, err = openings.ReadBook(ctx, game, openings.BookOptions{
		Paths: m.Openings, Plies: m.OpeningPlies, InOrder: m.OpeningsInOrder, Seed: m.Seed, Warn: m.Warn,
		Start: m.OpeningStart,
	}); err != nil {
		return nil, err
	}
	if m.NoOpenings {
		m.book = &openings.Book{Game: game, Lines: []string{"startpos"}, Hash: "none"}
	}
	if m.handicap, err = openings.NewHandicap(game, m.Handicap); err == nil {
		err = m.handicap.Check(m.book)
	}
	if err != nil {
		return nil, invalid.Options(err)
	}
	bookSize := 0
	if m.book != nil {
		bookSize = len(m.book.Lines)
	}
	var test *stats.SPRT
	if m.SPRT != nil {
		test = new(m.SPRT.test())
	}
	m.scoreboard = matchlog.New(players, m.Gauntlet, test, bookSize)
	if m.Order.Singles {
		m.scoreboard.PlaySingles(m.Order.Repeats)
	}
	m.Players, m.release, err = player.SnapshotAll(m.Players)
	return m, err
}

func (m *match) play(ctx context.Context, first *job) error {
	m.schedule = newSchedule(m.scoreboard, m.plannedPairs(), m.Budget)
	m.warnOfPlan()
	if err := m.report(); err != nil || m.futile() {
		return err
	}
	if m.Counted != nil {
		m.passOn()
	}
	stage := m.stage(ctx, first)
	stage.Take, stage.Commit = m.take, m.commit
	return stage.Run(ctx)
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
	if ok && m.Started != nil {
		m.announce(pair)
	}
	return trial{Pair: pair}, ok
}

// commit stores a pair as soon as it has finished, and counts it in its turn.
func (m *match) commit(_ trial, e *matchlog.Entry) error {
	if m.folder != nil || m.Counted != nil {
		if err := m.render(e); err != nil {
			return err
		}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.scoreboard.Closed || m.futile() {
		return work.ErrEnough
	}
	e.Spent = m.schedule.stamp()
	if m.folder != nil {
		if err := m.folder.journal.Append(e); err != nil {
			return err
		}
	}
	m.warnOfFaults(e)
	m.warnOfLimits(e)
	if err := m.scoreboard.Add(e); err != nil {
		return err
	}
	if m.scoreboard.Copies > 0 {
		m.warnAtMost(1, "copies",
			"games repeat: a pair was a copy of an earlier one, and copies are not counted as evidence")
	}
	m.turn.Broadcast()
	if err := m.report(); err != nil {
		return err
	}
	if m.scoreboard.Closed || m.futile() {
		return work.ErrEnough
	}
	return cmp.Or(m.crashIn(e), m.streak.observe(e))
}

func (m *match) report() error {
	if m.Standing != nil {
		result, err := ResultOf(&m.scoreboard.Standings)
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

// checkPlayers opens every player once, so that a mistake shows before any game
// is played.
func (m *match) checkPlayers(ctx context.Context, contestants []*referee.Contestant) error {
	for i, s := range contestants {
		if err := s.Start(ctx); err != nil {
			return err
		}
		switch player := s.Player.(type) {
		case *protocol.Engine:
			m.idNames[i] = player.IDName()
			for _, rule := range player.UntoldRules() {
				m.Warn(fmt.Sprintf("%s has no option for this %s rule, and loses if it declares by another",
					s.Name, rule))
			}
			if err := player.CheckLimits(s.Limits.FirstMove(false)); err != nil {
				return invalid.Options(err)
			}
			if m.CPUClock && runtime.GOOS != "linux" {
				m.Warn(fmt.Sprintf("%s is charged wall time: only Linux gives the processor time of an outside engine",
					s.Name))
			}
		case interface{ Warnings() []string }:
			for _, warning := range player.Warnings() {
				m.Warn(s.Name + ": " + warning)
			}
		}
	}
	return nil
}
