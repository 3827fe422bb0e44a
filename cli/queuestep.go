package cli

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
)

var (
	quotedWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quoted     = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	limitNames = []string{"nodes", "depth", "movetime", "tc", "byoyomi"}
)

// changeStep sets the flags of a --then in a command. Its --each adds to the earlier settings, but
// a limit replaces all limits. If it has one, shared holds those that its --each gives the players.
func (a *app) changeStep(c storedCommand, text string) (shared *player.Limits, err error) {
	words := quotedWord.FindAllString(text, -1)
	for i, word := range words {
		words[i] = quoted.ReplaceAllString(word, "$1$2")
	}
	changes, err := a.changedFlags(c, words)
	if err != nil || len(changes) == 0 {
		return nil, errors.New(strings.Replace(cmp.Or(err, errors.New("it changes no flag")).Error(),
			"resume takes one folder, and flags", "it takes only flags", 1))
	}
	limits, _ := splitLimits(changes["each"])
	byFlag := slices.ContainsFunc(limitNames, func(name string) bool { return changes[name] != nil })
	if byFlag || limits != (player.Limits{}) {
		maps.DeleteFunc(c.Flags, func(name string, _ []string) bool { return slices.Contains(limitNames, name) })
		_, c.Flags["each"] = splitLimits(c.Flags["each"])
		shared = &limits
	}
	changes["each"] = slices.Concat(c.Flags["each"], changes["each"])
	maps.Copy(c.Flags, changes)
	return shared, nil
}

// splitLimits parts the values of --each into the limits and the other settings.
func splitLimits(each []string) (limits player.Limits, others []string) {
	for setting := range strings.SplitSeq(strings.Join(each, ","), ",") {
		key, value, _ := strings.Cut(setting, "=")
		if key = strings.TrimSpace(key); slices.Contains(limitNames, key) {
			_ = limits.Set(key, strings.TrimSpace(value)) // The draft of the step reports a fault.
		} else if setting != "" {
			others = append(others, setting)
		}
	}
	return limits, others
}

// checkStepLimits refuses a step whose limits a player's own would outrank: the long test would be the short one again.
func checkStepLimits(players []player.Settings, shared *player.Limits) error {
	for _, p := range players {
		if shared != nil && p.Limits != *shared {
			return usagef("player %q keeps its own limits, %v; give them as flags, "+
				"or add the second test with --after", revision.Redact(p.Label()), p.Limits)
		}
	}
	return nil
}
