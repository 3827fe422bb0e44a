package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/search"
)

// quirks are the ways in which a known engine departs from its protocol.
type quirks struct {
	// uciClocks marks a USI engine that reads go as UCI does: wtime is the first
	// player's, the increment comes after the move, and movetime exists.
	uciClocks bool
	// byoyomiOnly marks an engine that aborts on increments, nodes and depth.
	byoyomiOnly bool
	// bothClocks marks an engine that knows byoyomi and movestogo in both protocols.
	bothClocks bool
	// wholeSeconds marks an engine that spends a second a move while it has one,
	// and then a tenth of a second even if it has not. It keeps to a movetime.
	wholeSeconds bool
	// remembers marks an engine whose new game does not clear all of the last.
	remembers bool
	// defaults are settings without which the engine is unfit for matches.
	defaults []Setting
}

// usiHash is the table, in MB, of a USI engine that leaves the size to the GUI.
const usiHash = "64"

// OverheadOption names the time that Sentei keeps in hand. USI's names have no spaces.
func OverheadOption(usi bool) string {
	if usi {
		return "MoveOverhead"
	}
	return "Move Overhead"
}

func quirksOf(idName string, usi bool, declared []Option) quirks {
	// YaneuraOu's kin go by the names of their networks, but share its options.
	least, hasLeast := lookUp(declared, "MinimumThinkingTime")
	_, hasDelay := lookUp(declared, "NetworkDelay2")
	switch name := strings.ToLower(idName); {
	case strings.HasPrefix(name, "sentei "):
		// Then it has the time that the same player has when it is built in.
		return quirks{bothClocks: true, defaults: []Setting{{OverheadOption(usi), "0"}}}
	case !usi:
	case strings.HasPrefix(name, "fairy-stockfish 11.1"):
		return quirks{uciClocks: true, remembers: true}
	case strings.HasPrefix(name, "gpsshogi"):
		return quirks{byoyomiOnly: true, defaults: []Setting{{"BookDepth", "0"}, {"Thread", "1"}}}
	case strings.HasPrefix(name, "yaneuraou") || hasLeast && hasDelay:
		return quirks{wholeSeconds: least.Min >= 1000, defaults: []Setting{
			{"USI_Hash", usiHash}, {"BookFile", "no_book"}, {"NetworkDelay", "0"}, {"NetworkDelay2", "0"},
			{"MinimumThinkingTime", strconv.Itoa(max(least.Min, 1))}, {"RoundUpToFullSecond", "false"},
		}}
	}
	return quirks{}
}

// Remembers reports whether the engine is known to repeat its games only in a new process.
func (e *Engine) Remembers() bool { return e.quirks.remembers }

// matchDefaults returns what is set before the caller's own options: one
// thread, no book, whether to ponder, and a table for an engine without one.
func (e *Engine) matchDefaults() []Setting {
	wanted := append([]Setting{
		{"Threads", "1"}, {"OwnBook", "false"}, {"USI_OwnBook", "false"},
		{"Ponder", strconv.FormatBool(e.config.Ponder)},
	}, e.quirks.defaults...)
	if hash, err := e.Option("Hash"); err == nil && e.usi && hash.Default == "" {
		wanted = append(wanted, Setting{hash.Name, usiHash})
	}
	var settings []Setting
	for _, setting := range wanted {
		option, err := e.Option(setting.Name)
		if err != nil {
			continue
		}
		if value, err := option.Accept(setting.Value); err == nil && value != option.Default {
			settings = append(settings, Setting{option.Name, value})
		}
	}
	return settings
}

// ErrProcessorClock refuses a time limit under Limits.CPUClock.
var ErrProcessorClock = errors.New("an outside engine times itself by the wall clock, so --clock cpu would be " +
	"unfair to it; use --clock wall, or give it a node or depth limit")

// CheckLimits returns an error if the engine is known not to play soundly under
// limits, whose clocks are those at the start of a game.
func (e *Engine) CheckLimits(l search.Limits) error {
	const leastMove, longGame = 100 * time.Millisecond, 160 * time.Second
	clock := cmp.Or(l.Clocks[0], l.Clocks[1])
	if e.quirks.wholeSeconds && clock.Remaining+clock.Increment > 0 && clock.Remaining < longGame &&
		clock.Increment <= leastMove && clock.Byoyomi < leastMove {
		return fmt.Errorf("engine %s spends a second a move, and then %v whatever its clock says, so it would lose on "+
			"time; give it a move time, a byoyomi or a larger increment", e.Name(), leastMove)
	}
	return e.checkMove(l)
}

// checkMove is the part of CheckLimits that holds for every move.
func (e *Engine) checkMove(l search.Limits) error {
	increment := l.Clocks[0].Increment > 0 || l.Clocks[1].Increment > 0
	if e.quirks.byoyomiOnly && (l.Nodes > 0 || l.Depth > 0 || l.Mate > 0 || increment && !hasByoyomi(l)) {
		return fmt.Errorf("engine %s takes no node limit, depth limit or increment; "+
			"give it a byoyomi of a second or more", e.Name())
	}
	if l.CPUClock && (l.MoveTime > 0 || l.Clocks != [2]search.Clock{}) {
		return fmt.Errorf("engine %s: %w", e.Name(), ErrProcessorClock)
	}
	return nil
}

func hasByoyomi(l search.Limits) bool { return l.Clocks[0].Byoyomi > 0 || l.Clocks[1].Byoyomi > 0 }
