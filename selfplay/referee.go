package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

const (
	defaultTimeMargin = 250 * time.Millisecond
	defaultStallLimit = time.Minute
	// usualPlies sizes a game's lists.
	usualPlies = 192
)

// referee plays games by the rules, and trusts neither player. It is read-only,
// so jobs can share one.
type referee struct {
	adjudication Adjudication
	// onLosersTurn is as in adjudicator.
	onLosersTurn bool
	cpuClock     bool
	timeMargin   time.Duration
	stallLimit   time.Duration
}

// newReferee reads the options Adjudication, CPUClock, TimeMargin and StallLimit.
func newReferee(game *games.Game, o MatchOptions) (*referee, error) {
	adjudication, err := o.Adjudication.withDefaults(game)
	if err != nil {
		return nil, err
	}
	if o.StallLimit < 0 || max(o.StallLimit, o.TimeMargin) > longestTime {
		return nil, errors.New("the stall limit or the time margin is out of range")
	}
	return &referee{
		adjudication: adjudication,
		onLosersTurn: protocol.Of(game) == protocol.USI,
		cpuClock:     o.CPUClock,
		timeMargin:   max(cmp.Or(o.TimeMargin, defaultTimeMargin), 0),
		stallLimit:   cmp.Or(o.StallLimit, defaultStallLimit),
	}, nil
}

func (r *referee) newJudge() adjudicator {
	return adjudicator{Adjudication: r.adjudication, onLosersTurn: r.onLosersTurn}
}

// playedGame is a finished game, with a note for every move.
type playedGame struct {
	games.Record
	// fault says what the loser did, if the game was forfeited.
	fault string
	// processor is the processor time that each side used, or zero if unknown.
	processor [2]time.Duration
}

// playedPair holds two games from one opening. The first player is games.First
// in the first of them. Neither holds at a handicap.
type playedPair [2]playedGame

// playPair plays a game from each opening, with the colours swapped unless there is
// a handicap, which a gives.
func (r *referee) playPair(ctx context.Context, openings [2]games.Record, h *handicap, a, b *seat) (pair playedPair, err error) {
	for i := 0; i < len(pair) && err == nil; i++ {
		seats := [2]*seat{a, b}
		if h == nil && i == 1 || h != nil && h.giver == games.Second {
			seats = [2]*seat{b, a}
		}
		pair[i], err = r.playGame(ctx, openings[i], seats)
	}
	return pair, err
}

// playGame plays on from the opening. Seats go by games.Side, and one built-in
// player may take both. An outside engine's fault loses it the game, and is no
// error.
func (r *referee) playGame(ctx context.Context, opening games.Record, seats [2]*seat) (playedGame, error) {
	for side, s := range seats {
		if s.opening, s.maxPlies = opening.Start, r.adjudication.MaxPlies; side == 0 || s != seats[0] {
			if err := s.newGame(ctx); err != nil {
				return playedGame{}, err
			}
		}
	}
	g := r.setUp(opening, seats)
	defer g.alarm.stop()
	meters := [2]func() time.Duration{seats[0].meter(), seats[1].meter()}
	for {
		if g.Outcome = g.judge.outcome(g.position, len(g.Moves)); g.Outcome.Result == games.Undecided {
			if err := g.playMove(ctx); err != nil {
				return playedGame{}, err
			}
		}
		if g.Outcome.Result != games.Undecided {
			break
		}
	}
	for side, s := range seats {
		if engine, ok := s.engine(); ok {
			g.processor[side] = meters[side]()
			engine.GameOver(g.Outcome.Result, games.Side(side))
		}
		if s.restart {
			s.close()
		}
	}
	return g.playedGame, nil
}

// gameInPlay is a game and all that the referee keeps about it.
type gameInPlay struct {
	playedGame
	*referee
	position games.Position
	seats    [2]*seat
	clocks   [2]clock
	judge    adjudicator
	alarm    alarm
}

func (r *referee) setUp(opening games.Record, seats [2]*seat) *gameInPlay {
	g := &gameInPlay{referee: r, position: opening.Final(), seats: seats, judge: r.newJudge()}
	g.Start = opening.Start
	if limiter, ok := g.position.(games.Limiter); ok && r.adjudication.MaxPlies > 0 {
		limiter.SetLastPly(limiter.PlyNumber() - 1 - len(opening.Moves) + r.adjudication.MaxPlies)
	}
	g.Moves = append(make([]games.Move, 0, usualPlies), opening.Moves...)
	g.Notes = make([]games.Note, 0, usualPlies)
	for range opening.Moves {
		g.Notes = append(g.Notes, games.Note{Book: true})
	}
	for side, s := range seats {
		limits := s.limits
		if seats[0].outside || seats[1].outside {
			limits = limits.inMilliseconds()
		}
		g.Players[side], g.clocks[side] = s.name, newClock(limits)
	}
	return g
}

// playMove makes the mover's move, or sets the outcome.
func (g *gameInPlay) playMove(ctx context.Context) error {
	mover := g.position.Side()
	s, c := g.seats[mover], &g.clocks[mover]
	result, err := g.ask(ctx, mover)
	if ctx.Err() != nil {
		// An interrupt may have reached the engine too, so nothing counts.
		return ctx.Err()
	}
	ending := faultEnding(err)
	if err != nil && ending == games.NoEnding {
		return fmt.Errorf("player %q: %w", s.name, err)
	}
	allowed, timed := c.allowance()
	// The built-in search overruns a move time only if the machine is busy.
	late := timed && result.Elapsed > allowed+g.timeMargin && (s.outside || c.hasClock())

	switch {
	case err != nil:
		if ending == games.Stall && timed {
			ending, err = games.TimeForfeit, fmt.Errorf("no move within the %v allowed and the margin of %v", allowed, g.timeMargin)
		} else if ending == games.Stall && !timed && c.Nodes > 0 {
			err = fmt.Errorf("it may ignore node limits, and need a depth or a time: %w", err)
		}
		g.forfeit(ending, "%v", err)
		s.close()
	case late:
		g.forfeit(games.TimeForfeit, "a move took %v, over the %v allowed and the margin of %v", result.Elapsed, allowed, g.timeMargin)
	case result.Declare:
		if g.Outcome = games.Declared(g.position); g.Outcome.Result == games.Undecided {
			g.forfeit(games.IllegalMove, "it declared a win that the rules do not give in %v", g.position)
		}
	case result.Move == games.NoMove:
		g.Outcome = games.Outcome{Result: games.WinFor(mover.Other()), Ending: games.Resignation}
	case !g.position.Legal(result.Move):
		g.forfeit(games.IllegalMove, "its move is not legal in %v", g.position)
	default:
		note := games.Note{Scored: result.Scored, Score: result.Score, Depth: result.Depth, Nodes: result.Nodes, Elapsed: result.Elapsed}
		g.position.Make(result.Move)
		g.Moves, g.Notes = append(g.Moves, result.Move), append(g.Notes, note)
		c.charge(result.Elapsed)
		g.judge.observe(mover, note)
	}
	return nil
}

func (g *gameInPlay) ask(ctx context.Context, mover games.Side) (search.Result, error) {
	s, c := g.seats[mover], &g.clocks[mover]
	limits := search.Limits{Depth: c.Depth, Nodes: c.Nodes, MoveTime: c.MoveTime, MovesToGo: c.movesToGo(), CPUClock: g.cpuClock}
	if c.hasClock() {
		// Some engines need both clocks, even against a player that has none.
		limits.Clocks = [2]search.Clock{c.face(), c.face()}
		if other := &g.clocks[mover.Other()]; other.hasClock() {
			limits.Clocks[mover.Other()] = other.face()
		}
	}
	if s.outside {
		ctx = g.alarm.after(ctx, g.patience(c))
	} else if cputime.Supported && s.threads == 1 {
		stop := cputime.Start()
		defer func() { g.processor[mover] += stop() }()
	}
	return s.player.Play(ctx, search.Turn{Position: g.position, Start: g.Start, Moves: g.Moves, Limits: limits})
}

// lateness is how long the referee waits on past the margin. Result.Elapsed
// decides a loss on time, so a delay in the runner cannot cause one.
const lateness = 500 * time.Millisecond

// patience is the wall time after which the referee stops waiting for a move.
func (r *referee) patience(c *clock) time.Duration {
	if allowed, timed := c.allowance(); timed {
		return allowed + r.timeMargin + lateness
	}
	return r.stallLimit
}

// faultEnding returns NoEnding for an error that is no engine's fault.
func faultEnding(err error) games.Ending {
	switch {
	case errors.Is(err, protocol.ErrCrash):
		return games.Crash
	case errors.Is(err, protocol.ErrStall):
		return games.Stall
	case errors.Is(err, protocol.ErrIllegalMove):
		return games.IllegalMove
	}
	return games.NoEnding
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
