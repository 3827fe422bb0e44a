package protocol

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/search"
)

// quirks are the ways in which a known engine departs from its protocol.
type quirks struct {
	// uciClocks marks a USI engine that reads go as UCI does: wtime is the first
	// player's, the increment comes after the move, and movetime exists.
	uciClocks bool
	// byoyomiOnly marks an engine that aborts on increments, nodes and depth.
	byoyomiOnly bool
	// defaults are settings without which the engine is unfit for matches.
	defaults []Setting
}

func quirksOf(idName string, usi bool) quirks {
	switch name := strings.ToLower(idName); {
	case !usi:
	case strings.HasPrefix(name, "fairy-stockfish 11.1"):
		return quirks{uciClocks: true}
	case strings.HasPrefix(name, "gpsshogi"):
		return quirks{byoyomiOnly: true, defaults: []Setting{{"BookDepth", "0"}, {"Thread", "1"}}}
	case strings.HasPrefix(name, "yaneuraou"):
		return quirks{defaults: []Setting{
			{"USI_Hash", "64"}, {"BookFile", "no_book"}, {"NetworkDelay", "0"}, {"NetworkDelay2", "0"},
			{"MinimumThinkingTime", "1"}, {"RoundUpToFullSecond", "false"},
		}}
	}
	return quirks{}
}

// matchDefaults returns what is set before the caller's own options: one
// thread, no book, and whether to ponder.
func (e *Engine) matchDefaults() []Setting {
	wanted := append([]Setting{
		{"Threads", "1"}, {"OwnBook", "false"}, {"USI_OwnBook", "false"},
		{"Ponder", strconv.FormatBool(e.config.Ponder)},
	}, e.quirks.defaults...)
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

// CheckLimits returns an error if the engine is known not to play under limits.
func (e *Engine) CheckLimits(l search.Limits) error {
	increment := l.Clocks[0].Increment > 0 || l.Clocks[1].Increment > 0
	if e.quirks.byoyomiOnly && (l.Nodes > 0 || l.Depth > 0 || l.Mate > 0 || increment && !hasByoyomi(l)) {
		return fmt.Errorf("engine %s takes no node limit, depth limit or increment; give it a byoyomi of a second or more", e.Name())
	}
	return nil
}

func hasByoyomi(l search.Limits) bool { return l.Clocks[0].Byoyomi > 0 || l.Clocks[1].Byoyomi > 0 }
