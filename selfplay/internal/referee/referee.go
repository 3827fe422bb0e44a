// Package referee plays games between two players: it keeps their clocks, checks their
// moves and adjudicates.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

const (
	defaultTimeMargin = 250 * time.Millisecond
	// DefaultStallLimit is how long an engine may take over a move without a time limit.
	DefaultStallLimit = time.Minute
	// usualPlies sizes a game's lists.
	usualPlies = 192
)

// Options are as in selfplay.MatchOptions.
type Options struct {
	Adjudication           Adjudication
	CPUClock               bool
	TimeMargin, StallLimit time.Duration
	Pause                  time.Duration
	NoteNames, NoteLines   []string
}

// Referee plays games by the rules, and trusts neither player. It is read-only,
// so jobs can share one.
type Referee struct {
	// Options has its defaults filled in.
	Options
	// onLosersTurn is as in adjudicator.
	onLosersTurn bool
	// notes is nil if a games.Note holds all that is asked for.
	notes *annotator
}

// New returns an error for options that are out of range.
func New(game *games.Game, o Options) (r *Referee, err error) {
	if o.Adjudication, err = o.Adjudication.withDefaults(game); err != nil {
		return nil, err
	}
	if min(o.StallLimit, o.Pause) < 0 || max(o.StallLimit, o.TimeMargin) > player.LongestTime {
		return nil, errors.New("the stall limit, the time margin or the pause is out of range")
	}
	notes, err := newAnnotator(o.NoteNames, o.NoteLines)
	if err != nil {
		return nil, err
	}
	o.TimeMargin = max(cmp.Or(o.TimeMargin, defaultTimeMargin), 0)
	o.StallLimit = cmp.Or(o.StallLimit, DefaultStallLimit)
	return &Referee{Options: o, onLosersTurn: protocol.Of(game) == protocol.USI, notes: notes}, nil
}

func (r *Referee) newJudge(opening games.Record) adjudicator {
	judge := adjudicator{Adjudication: r.Adjudication, onLosersTurn: r.onLosersTurn}
	if judge.Like == Fastchess && judge.MaxPlies > 0 {
		judge.MaxPlies += len(opening.Moves)
	}
	return judge
}

// Game is a finished game, with a note for every move.
type Game struct {
	games.Record
	// fault says what the loser did, if the game was forfeited.
	fault string
	// processor is the processor time that each side used, or zero if unknown.
	processor [2]time.Duration
	// times holds the start and the end, in Unix seconds.
	times [2]int64
}

// PlayPair plays the games of an entry, whose sides are set, from their openings. It
// stores them in the entry. The players are in the order of their pairing.
func (r *Referee) PlayPair(
	ctx context.Context, game *games.Game, e *matchlog.Entry, starts []games.Record, players [2]*Contestant,
) error {
	for i, opening := range starts {
		first := e.PlayerOn(i, games.First)
		played, err := r.playGame(ctx, opening, [2]*Contestant{players[first], players[1-first]})
		if err != nil {
			return err
		}
		store(e, game, opening, played)
	}
	e.Date = Today()
	return nil
}

// playGame plays on from the opening. Contestants go by games.Side, and one built-in
// player may take both. An outside engine's fault loses it the game, and is no
// error.
func (r *Referee) playGame(ctx context.Context, opening games.Record, contestants [2]*Contestant) (Game, error) {
	if r.Pause > 0 {
		pause, cancel := context.WithTimeout(ctx, r.Pause)
		<-pause.Done()
		cancel()
	}
	for side, s := range contestants {
		if s.opening, s.maxPlies = opening.Start, r.newJudge(opening).MaxPlies; side == 0 || s != contestants[0] {
			if err := s.newGame(ctx); err != nil {
				return Game{}, err
			}
		}
	}
	g := r.setUp(opening, contestants)
	defer g.alarm.stop()
	meters := [2]func() time.Duration{contestants[0].meter(), contestants[1].meter()}
	for {
		if g.Outcome = g.judge.outcome(g.position, len(g.Moves)); g.Outcome.Result == games.Undecided {
			if err := g.playMove(ctx); err != nil {
				return Game{}, err
			}
		}
		if g.Outcome.Result != games.Undecided {
			break
		}
	}
	g.times[1] = time.Now().Unix()
	for side, s := range contestants {
		if engine, ok := s.engine(); ok {
			g.processor[side] = meters[side]()
			engine.GameOver(g.Outcome.Result, games.Side(side))
			// Timed games do not repeat anyway.
			s.restart = s.restart || engine.Remembers() && !s.Limits.Timed()
		}
		if s.restart {
			s.Close()
		}
	}
	return g.Game, nil
}

// gameInPlay is a game and all that the referee keeps about it.
type gameInPlay struct {
	Game
	*Referee
	position    games.Position
	contestants [2]*Contestant
	clocks      [2]clock
	judge       adjudicator
	alarm       alarm
	// heard is set for outside engines if there are notes.
	heard [2]*protocol.Heard
}

func (r *Referee) setUp(opening games.Record, contestants [2]*Contestant) *gameInPlay {
	g := &gameInPlay{Referee: r, position: opening.Final(), contestants: contestants, judge: r.newJudge(opening)}
	g.Start, g.times[0] = opening.Start, time.Now().Unix()
	if r.notes != nil {
		g.Comments = make([]string, len(opening.Moves), usualPlies+len(opening.Moves))
	}
	if limiter, ok := g.position.(games.Limiter); ok && g.judge.MaxPlies > 0 {
		limiter.SetLastPly(limiter.PlyNumber() - 1 - len(opening.Moves) + g.judge.MaxPlies)
	}
	g.Moves = append(make([]games.Move, 0, usualPlies), opening.Moves...)
	g.Notes = make([]games.Note, 0, usualPlies)
	for range opening.Moves {
		g.Notes = append(g.Notes, games.Note{Book: true})
	}
	for side, s := range contestants {
		limits := s.Limits
		if contestants[0].outside || contestants[1].outside {
			limits = limits.InMilliseconds()
		}
		g.Players[side], g.clocks[side] = s.Name, newClock(limits)
		if engine, ok := s.engine(); ok && r.notes != nil {
			g.heard[side] = engine.Listen(r.notes.patterns)
		}
	}
	return g
}

// playMove makes the mover's move, or sets the outcome.
func (g *gameInPlay) playMove(ctx context.Context) error {
	mover := g.position.Side()
	s, c := g.contestants[mover], &g.clocks[mover]
	result, err := g.ask(ctx, mover)
	if ctx.Err() != nil {
		// An interrupt may have reached the engine too, so nothing counts.
		return ctx.Err()
	}
	ending := protocol.Ending(err)
	if err != nil && ending == games.NoEnding {
		return fmt.Errorf("player %q: %w", s.Name, err)
	}
	allowed, timed := c.allowance()
	// The built-in search overruns a move time only if the machine is busy.
	late := timed && result.Elapsed > allowed+g.TimeMargin && (s.outside || s.own || c.HasClock())

	switch {
	case err != nil:
		if ending == games.Stall && timed {
			ending, err = games.TimeForfeit,
				fmt.Errorf("no move within the %v allowed and the margin of %v", allowed, g.TimeMargin)
		} else if ending == games.Stall && !timed && c.Nodes > 0 {
			err = fmt.Errorf("it may ignore node limits, and need a depth or a time: %w", err)
		}
		g.forfeit(ending, "%v", err)
		s.Close()
	case late:
		g.forfeit(games.TimeForfeit, "a move took %v, over the %v allowed and the margin of %v",
			result.Elapsed, allowed, g.TimeMargin)
	case result.Declare:
		if g.Outcome = games.Declared(g.position); g.Outcome.Result == games.Undecided {
			g.forfeit(games.IllegalMove, "it declared a win that the rules do not give in %v", g.position)
		}
	case result.Move == games.NoMove:
		g.Outcome = games.Outcome{Result: games.WinFor(mover.Other()), Ending: games.Resignation}
	case !g.position.Legal(result.Move):
		g.forfeit(games.IllegalMove, "its move is not legal in %v", g.position)
	default:
		note := games.Note{Scored: result.Scored, Score: result.Score, Depth: result.Depth, Nodes: result.Nodes,
			Elapsed: result.Elapsed}
		if c.charge(result.Elapsed); g.notes != nil {
			g.Comments = append(g.Comments, g.notes.comment(g.position, result, c, g.heard[mover]))
		}
		g.position.Make(result.Move)
		g.Moves, g.Notes = append(g.Moves, result.Move), append(g.Notes, note)
		g.judge.observe(g.position, note)
	}
	return nil
}

func (g *gameInPlay) ask(ctx context.Context, mover games.Side) (search.Result, error) {
	s, c := g.contestants[mover], &g.clocks[mover]
	limits := search.Limits{
		Depth: c.Depth, Nodes: c.Nodes, MoveTime: c.MoveTime, MovesToGo: c.movesToGo(), CPUClock: g.CPUClock,
	}
	if c.HasClock() {
		// Some engines need both clocks, even against a player that has none.
		limits.Clocks = [2]search.Clock{c.face(), c.face()}
		if other := &g.clocks[mover.Other()]; other.HasClock() {
			limits.Clocks[mover.Other()] = other.face()
		}
	}
	if s.outside {
		ctx = g.alarm.after(ctx, g.patience(c))
	} else if cputime.Supported && s.threads == 1 {
		stop := cputime.Start()
		defer func() { g.processor[mover] += stop() }()
	}
	return s.Player.Play(ctx, search.Turn{Position: g.position, Start: g.Start, Moves: g.Moves, Limits: limits})
}

// lateness is how long the referee waits on past the margin. Result.Elapsed
// decides a loss on time, so a delay in the runner cannot cause one.
const lateness = 500 * time.Millisecond

// patience is the wall time after which the referee stops waiting for a move.
func (r *Referee) patience(c *clock) time.Duration {
	if allowed, timed := c.allowance(); timed {
		return allowed + r.TimeMargin + lateness
	}
	return r.StallLimit
}

func (g *gameInPlay) forfeit(ending games.Ending, format string, args ...any) {
	g.Outcome, g.fault = concession(g.position, ending), fmt.Sprintf(format, args...)
}

// concession is the outcome when the side to move resigns or forfeits.
func concession(p games.Position, ending games.Ending) games.Outcome {
	opponent := p.Side().Other()
	if contender, ok := p.(games.Contender); ok && ending == games.TimeForfeit && !contender.CanWin(opponent) {
		return games.Outcome{Result: games.Draw, Ending: ending}
	}
	return games.Outcome{Result: games.WinFor(opponent), Ending: ending}
}
