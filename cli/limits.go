package cli

import (
	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
)

// limitFlags holds --nodes, --depth, --movetime, --tc, --byoyomi and --clock.
type limitFlags struct {
	names  []string
	values []*string
	clock  string
}

// addLimitFlags declares the limits on a player's thinking: all of them, or only
// those named, and --clock.
func addLimitFlags(cmd *cobra.Command, only ...string) *limitFlags {
	usages := map[string]string{
		"nodes":    "search this `number` of nodes a move",
		"depth":    "search this `number` of plies deep",
		"movetime": "think for this `time` a move, such as 100ms",
		"tc":       "play at this time `control`, in seconds: 10+0.1, or 40/60 for 40 moves",
		"byoyomi":  "allow this `time` a move once the clock is spent, such as 1s",
	}
	l := &limitFlags{names: only}
	if len(only) == 0 {
		l.names = []string{"nodes", "depth", "movetime", "tc", "byoyomi"}
	}
	for _, name := range l.names {
		l.values = append(l.values, cmd.Flags().String(name, "", usages[name]))
		// A limit on the command line replaces all those of the config file.
		config.Mark(cmd.Flags().Lookup(name), config.Grouped)
	}
	cmd.Flags().StringVar(&l.clock, "clock", "wall",
		"the `kind` of time to count: wall, or cpu for built-in players on a shared machine")
	return l
}

// limits returns the limits, which are zero if the user gave none, and whether
// the clock counts processor time.
func (a *app) limits(l *limitFlags) (limits player.Limits, cpuClock bool, err error) {
	for i, name := range l.names {
		if text := *l.values[i]; text != "" {
			if err := limits.Set(name, text); err != nil {
				return limits, false, usagef("--%w", err)
			}
		}
	}
	switch l.clock {
	case "wall":
	case "cpu":
		if cpuClock = true; !cputime.Supported {
			a.warnf("this system has no fine processor clock, so --clock cpu counts wall time")
		}
	default:
		err = usagef("--clock %q: want wall or cpu", l.clock)
	}
	return limits, cpuClock, err
}
