package cli

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/player"
)

// configFile is the file in use. One that was only found in the working folder
// may have come with a download, or be long forgotten. So it may start no program,
// use no network, choose no output and redefine no built-in preset, and whatever
// else it changes is shown with the result.
type configFile struct {
	path    string
	found   bool
	players map[string]config.Player
	changes []configChange
	shown   bool
}

// configChange is a flag that a found file has set, or a preset of its that is used.
type configChange struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Origin string `json:"origin"`
}

var networkFlags = []string{"listen", "nats", "advertise", "join", "addr", "token"}

// startsProgram matches the settings that choose what is run, or built.
var startsProgram = regexp.MustCompile(`(^|,)\s*(cmd|git|repo|build)\s*=`)

// steersProgram matches those by which a program could be made to run or write something else.
var steersProgram = regexp.MustCompile(`(^|,)\s*(arg|dir|option\.[^=]*)\s*=|^[^=,]*(,|$)|(^|,)\s*preset\s*=`)

func refuseFound(origin, name, deed string) error {
	return usagef("%s: %s %s, which a file that was only found in the working folder may not do\n"+
		"If the file is yours, give --config %s or set %s; --config %s ignores it",
		origin, name, deed, localConfig, configVariable, noConfig)
}

// admitFlags checks and notes the flags that a found file has set.
func (a *app) admitFlags(cmd *cobra.Command) error {
	for _, name := range slices.Sorted(maps.Keys(a.origins)) {
		origin, values := a.origins[name], valuesOf(cmd.Flag(name))
		switch {
		case !a.config.found || strings.HasPrefix(origin, config.Prefix):
		case slices.Contains(outputFlags, name):
			return refuseFound(origin, name, "chooses where output goes")
		case slices.Contains(networkFlags, name):
			return refuseFound(origin, name, "opens or joins a network")
		case name == "each" && slices.ContainsFunc(values, steersProgram.MatchString):
			return refuseFound(origin, name, "steers your programs")
		case slices.Contains([]string{"engine", "repo", "build"}, name) ||
			slices.ContainsFunc(values, startsProgram.MatchString):
			return refuseFound(origin, name, "starts a program")
		default:
			a.config.changes = append(a.config.changes, configChange{"--" + name, strings.Join(values, " "), origin})
		}
	}
	return nil
}

// admitPresets checks and notes the presets of a found file that a description uses.
func (a *app) admitPresets(description string) error {
	if !a.config.found {
		return nil
	}
	settings, _ := config.SplitPlayer(description) // The caller reports a fault.
	for i := 0; i < len(settings); i++ {
		name := settings[i].Value
		preset, defined := a.config.players[name]
		if settings[i].Key != "preset" || !defined {
			continue
		}
		if _, err := player.Parse(name, nil, Host()); err == nil {
			return refuseFound(preset.Origin, "player "+name, "redefines a built-in preset")
		}
		var texts []string
		for _, setting := range preset.Settings {
			if startsProgram.MatchString(setting.Key + "=") {
				return refuseFound(preset.Origin, "player "+name, "starts a program")
			}
			texts = append(texts, strings.TrimPrefix(setting.Key+"="+setting.Value, "preset="))
		}
		// Loading the file has ruled out presets that build on each other in a circle.
		settings = append(settings, preset.Settings...)
		change := configChange{"player " + name, strings.Join(texts, ","), preset.Origin}
		if !slices.Contains(a.config.changes, change) {
			a.config.changes = append(a.config.changes, change)
		}
	}
	return nil
}

// writeChanges writes the changes once.
func (c *configFile) writeChanges(w io.Writer) {
	if c.shown || len(c.changes) == 0 {
		return
	}
	c.shown = true
	writeLine(w, "Set by the config file in the working folder:")
	for _, change := range c.changes {
		writeLine(w, "  %s", oneLine(fmt.Sprintf("%s %s (%s)", change.Name, change.Value, change.Origin)))
	}
	writeLine(w, "")
}

// withChanges adds the changes to a line that holds a JSON object.
func (c *configFile) withChanges(line string) string {
	longer := withList(line, "found_config", c.changes)
	c.shown = c.shown || longer != line
	return longer
}

// sayChanges serves the commands that print no result, or one in a format of its own.
func (a *app) sayChanges() {
	var text strings.Builder
	if a.config.writeChanges(&text); text.Len() > 0 {
		a.say(strings.TrimSpace(text.String()))
	}
}
