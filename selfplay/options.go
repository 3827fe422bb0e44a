package selfplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
)

type (
	// PlayerSpec describes a player.
	PlayerSpec = player.Settings
	// Limits says how long a player may think.
	Limits = player.Limits
	// Setting is one option of an outside engine.
	Setting = player.KeyValue
)

// MatchOptions describes a match. Only Players is required.
type MatchOptions struct {
	// Players holds two players, or more for a round robin.
	Players []PlayerSpec
	// Gauntlet makes the first player meet all the others, and them only it.
	Gauntlet bool

	// Pairs is the number of pairs in each pairing. Zero means 100, or no limit
	// under a Budget or an SPRT.
	Pairs int
	// Order has other ways to play than in colour-swapped pairs.
	Order Order
	// Budget, unless zero, is the playing time after which no round is started.
	// It counts over all the runs in Dir.
	Budget time.Duration
	// SPRT, unless nil, ends a match of two players once it has a verdict.
	SPRT *SPRT

	// Limits applies to the players that have none of their own. Zero means one
	// second a game and 10 ms more a move.
	Limits Limits
	// CPUClock charges processor time instead of wall time, where the system
	// can tell it. An outside engine may then have no time limit.
	CPUClock bool
	// TimeMargin is how far a player may overrun its time. Zero means 250 ms,
	// and a negative value none.
	TimeMargin time.Duration
	// StallLimit is how long an outside engine may take over a move that has no
	// time limit. Zero means a minute.
	StallLimit time.Duration
	// HandshakeTimeout is how long an outside engine may take to start, or to
	// get ready for a game. Zero means 30 seconds.
	HandshakeTimeout time.Duration
	// Adjudication ends games early.
	Adjudication Adjudication
	// Pause comes before every game.
	Pause time.Duration
	// StopOnCrash ends the match with an error once an engine crashes or stalls.
	StopOnCrash bool

	// Openings names files or folders of positions or games. If it is empty,
	// balanced openings are generated.
	Openings []string
	// OpeningPlies, unless zero, cuts the games in Openings to that length. It is
	// also the length of the walks through an opening book, which is otherwise 16.
	OpeningPlies int
	// OpeningsInOrder takes Openings as they come instead of shuffled.
	OpeningsInOrder bool
	// OpeningStart, unless zero, is the number of the opening to begin with, from 1.
	OpeningStart int
	// NoOpenings plays every game from the initial position.
	NoOpenings bool
	// Handicap, unless empty, keeps the two players on their sides, and gives each
	// game an opening of its own. It is a name in the game's Handicaps or a position,
	// in which the first player is to move; or, for Openings that hold the handicap,
	// that player's side: "first" or "second".
	Handicap string
	// Seed selects the openings.
	Seed uint64

	// Jobs is the number of games played at once. Zero means as many as there
	// are cores for.
	Jobs int
	// Workers, unless nil, spread the work over other machines.
	Workers Workers
	// Dir, unless empty, is a folder for the journal and the games. A match that
	// it holds is continued; only Pairs, Budget and Jobs may then differ.
	Dir string
	// Saving says what saved games hold.
	Saving Saving
	// Log, unless nil, receives the traffic with outside engines.
	Log io.Writer

	// Progress, Standing and Warn may be nil, and are never called at the same
	// time. Progress counts pairs; total is an estimate under a Budget, and zero
	// if it is unknown. Standing gets the result so far, just before Progress.
	Progress func(done, total int)
	Standing func(MatchResult)
	Warn     func(message string)
	// Started and Counted may be nil too, and take turns with those. Started is told of
	// a game when it is handed out. Counted gets the games of each new pair that counts,
	// in the order of the schedule, with the result up to them; its error ends the match.
	Started func(Heading)
	Counted func([]CountedGame, MatchResult) error
}

// Adjudication ends games whose result is no longer in doubt. The zero value
// turns every rule on with its default. Plies count from the opening's start.
type Adjudication struct {
	// A game is won once both players' scores have put the same side ahead by
	// ResignScore or more for ResignMoves moves each. The defaults are 4 moves,
	// and a score of 1000 or more that follows from the game's dearest piece.
	// A negative ResignMoves turns the rule off.
	ResignScore, ResignMoves int
	// A game of DrawAfter plies or more is drawn once both players' scores have
	// been nearer to zero than DrawScore for DrawMoves moves each. The defaults
	// are 80 plies, 10 and 8 moves. A negative DrawMoves turns the rule off.
	DrawScore, DrawMoves, DrawAfter int
	// MaxPlies is the length at which any game is drawn. The default is the
	// game's MaxPlies, and a negative value means no limit.
	MaxPlies int
	// OneSided lets the loser's own scores decide a win, whatever the winner sees.
	OneSided bool
	// Like, unless empty, is "fastchess" or "cutechess", and counts as that runner does:
	// a win waits for the loser's move, and a capture or a pawn's move restarts DrawMoves.
	// Fastchess also takes DrawAfter from the move number, and starts MaxPlies after the
	// opening. Forfeits get these runners' Termination tags.
	Like string
}

// SPRT is a sequential test of whether the first player is ahead by Elo0 or by
// Elo1.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the risk of accepting Elo1 when Elo0 holds, and Beta the
	// converse. Zero means 0.05.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	// Model is "normalized", the default, or "logistic".
	Model string `json:"model"`
}

func (t SPRT) withDefaults() SPRT {
	t.Alpha, t.Beta, t.Model = cmp.Or(t.Alpha, 0.05), cmp.Or(t.Beta, 0.05), cmp.Or(t.Model, string(stats.Normalized))
	return t
}

func (t SPRT) test() stats.SPRT {
	return stats.SPRT{Elo0: t.Elo0, Elo1: t.Elo1, Alpha: t.Alpha, Beta: t.Beta, Model: stats.Model(t.Model)}
}

// ErrOptions is wrapped by errors that lie in what was asked for, such as an
// unknown parameter or a change to a run that is being continued.
var ErrOptions = invalid.ErrOptions

const (
	defaultPairs = 100
	// maxPairs keeps every count within 32 bits.
	maxPairs   = 100_000_000
	maxRepeats = 1000
)

var defaultLimits = Limits{Time: time.Second, Increment: 10 * time.Millisecond}

func (o MatchOptions) check() error {
	switch {
	case len(o.Players) < 2:
		return errors.New("a match needs two players or more")
	case o.Pairs < 0 || o.Pairs > maxPairs:
		return fmt.Errorf("the number of pairs must be from 1 to %d", maxPairs)
	case o.Budget < 0 || o.Jobs < 0 || min(o.OpeningPlies, o.OpeningStart) < 0 || o.HandshakeTimeout < 0:
		return errors.New("the budget, jobs, opening plies and start, and handshake timeout cannot be negative")
	case o.Handicap != "" && len(o.Players) > 2:
		return errors.New("a handicap is between two players, not more")
	case len(o.Openings) == 0 && (o.OpeningPlies > 0 || o.OpeningsInOrder || o.OpeningStart > 0):
		return errors.New("the length and order of openings apply only to a file of openings")
	case o.NoOpenings && (len(o.Openings) > 0 || o.Handicap != ""):
		return errors.New("games from the initial position can have neither openings nor a handicap")
	case o.Order != Order{} && o.Handicap != "":
		return errors.New("a handicap sets the sides and the order of the games itself")
	case o.Order.Repeats < 0 || o.Order.Repeats > maxRepeats:
		return fmt.Errorf("an opening can be repeated up to %d times", maxRepeats)
	case !o.Order.Singles && (o.Order.Repeats > 0 || o.Order.KeepSides):
		return errors.New("only single games can keep their sides or repeat an opening; a pair swaps and plays it " +
			"twice")
	}
	for _, player := range o.Players {
		limits := cmp.Or(player.Limits, o.Limits, defaultLimits)
		err := limits.Check()
		if o.CPUClock && player.Outside() && limits.Timed() {
			err = protocol.ErrProcessorClock
		}
		if err != nil {
			return fmt.Errorf("player %q: %w", player.Label(), err)
		}
	}
	if err := player.CheckMemory(o.Players, o.Jobs); err != nil {
		return err
	}
	switch {
	case o.SPRT == nil:
		return nil
	case len(o.Players) > 2:
		return errors.New("an SPRT compares two players, not more")
	case o.SPRT.Elo0 == o.SPRT.Elo1:
		return errors.New("an SPRT with equal hypotheses never ends")
	}
	return o.SPRT.test().Validate()
}

func (o MatchOptions) openOptions() player.OpenOptions {
	return player.OpenOptions{Log: o.Log, HandshakeTimeout: o.HandshakeTimeout}
}

// withDefaults also gives every player its limits and a name of its own.
func (o MatchOptions) withDefaults() MatchOptions {
	if o.Pairs == 0 && o.Budget == 0 && o.SPRT == nil {
		o.Pairs = defaultPairs
	}
	if o.SPRT != nil {
		test := o.SPRT.withDefaults()
		o.SPRT = &test
	}
	if o.Order.Singles {
		o.Order.Repeats = max(o.Order.Repeats, 1)
	}
	o.Limits = cmp.Or(o.Limits, defaultLimits)
	o.Gauntlet = o.Gauntlet && len(o.Players) > 2
	o.Players = slices.Clone(o.Players)
	taken := map[string]bool{}
	for i := range o.Players {
		player := &o.Players[i]
		name := player.Label()
		player.Name, player.Limits = name, cmp.Or(player.Limits, o.Limits)
		for n := 2; taken[player.Name]; n++ {
			player.Name = fmt.Sprintf("%s#%d", name, n)
		}
		taken[player.Name] = true
	}
	o.Jobs = cmp.Or(o.Jobs, max(1, min(cputime.Cores()/player.CoresPerGame(o.Players), player.JobsThatFit(o.Players))))
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}
