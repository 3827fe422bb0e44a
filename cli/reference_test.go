package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

var settingLine = regexp.MustCompile(`\{"(\w+)", &.*\}, +// (.*)`)

const (
	referenceTitle       = "# Reference\n\n<!-- This page is written by: go test ./cli -run Current -update -->\n"
	settingsIntroduction = "\n## Player settings\n\n" +
		"A [player](configuration.md#players) takes settings as `NAME=VALUE`. Any player can have a `name` for the\n" +
		"results, and its own [limits](configuration.md#limits): `nodes`, `depth`, `movetime`, `tc` and `byoyomi`.\n"
	commandsIntroduction = "\n## Commands\n\n" +
		"`sentei COMMAND --help` describes a command and its flags, and [config.yaml](../config.yaml) lists every\n" +
		"flag with its default.\n\n"
	parametersIntroduction = "\n## Parameters\n\n" +
		"Each parameter is a setting of a built-in player, an engine option, and a name for `sentei tune --params`.\n" +
		"A switch is `on` or `off`, and turning it off also disables the parameters whose names start with its own.\n" +
		"Defaults such as 34/5 are for shogi and chess. A model's own thresholds replace those given here.\n\n" +
		"TT is the transposition table, PV the principal variation, LMR late-move reductions, and SEE static\n" +
		"exchange evaluation, the material that a move wins or loses after all recaptures. A node is *improving*\n" +
		"if its evaluation is higher than two plies before. The amounts of LMR are in hundredths of a ply.\n"
)

func TestReferenceIsCurrent(t *testing.T) {
	wantGenerated(t, "docs/reference.md", referenceTitle+commandReference()+settingReference(t)+parameterReference(t))
}

// settingReference takes each setting's meaning from the comment on its line of player's list.
func settingReference(t *testing.T) string {
	t.Helper()
	text := settingsIntroduction
	source := readRepositoryFile(t, "player/settings.go")
	lists := strings.Split(source, "return []key{")[1:]
	for i, heading := range []string{"\nAn outside engine also takes these:\n\n" +
		"- `option.NAME`: The value of a UCI or USI option.\n",
		"\nA built-in player also takes any parameter, and these:\n\n",
	} {
		text += heading
		for _, line := range settingLine.FindAllStringSubmatch(lists[i], -1) {
			text += fmt.Sprintf("- `%s`: %s\n", line[1], line[2])
		}
	}
	for _, key := range player.Keys() {
		if !strings.Contains(text, "`"+key+"`") {
			t.Errorf("the setting %s needs a comment in player/settings.go", key)
		}
	}
	return text
}

func commandReference() string {
	var text strings.Builder
	text.WriteString(commandsIntroduction)
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		if !cmd.Hidden && cmd.Name() != "help" && cmd.Parent().Name() != "completion" {
			fmt.Fprintf(&text, "- `%s`: %s.\n", strings.TrimPrefix(cmd.CommandPath(), "sentei "), cmd.Short)
		}
	})
	text.WriteString("\nAll commands take these flags:\n\n")
	freshRoot().PersistentFlags().VisitAll(func(flag *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(flag)
		fmt.Fprintf(&text, "- `--%s`: %s.\n", flag.Name, usage)
	})
	return text.String()
}

// parameterReference gives a table for each set of presets that share parameters.
func parameterReference(t *testing.T) string {
	t.Helper()
	shogi, chess := parametersByPreset(t, testGames()[0]), parametersByPreset(t, testGames()[1])
	var headings []string
	rows := map[string]string{}
	for row, p := range shogi["hand"] {
		if strings.HasPrefix(p.Name, "shift.") {
			// The shifts differ only in their decision and depth, so one row stands for them all.
			if p.Name != "shift.rest.1" {
				continue
			}
			p.Name = "shift.DECISION.N"
			p.Doc = strings.NewReplacer("learned.rest", "learned.DECISION", "depth 1", "depth N").Replace(p.Doc)
		}
		users := slices.DeleteFunc(search.Presets(), func(preset string) bool {
			return !inUse(shogi[preset][row]) && !inUse(chess[preset][row])
		})
		heading := "Used by `" + strings.Join(users, "`, `") + "`"
		switch len(users) {
		case 0:
			heading = "Off in shogi and chess"
		case len(search.Presets()):
			heading = "Used by every preset"
		}
		if rows[heading] == "" {
			headings = append(headings, heading)
		}
		values := defaultsCell(shogi, chess, row, users)
		if !p.Switch {
			values += fmt.Sprintf(" (%d..%d)", p.Min, p.Max)
		}
		rows[heading] += fmt.Sprintf("| `%s` | %s | %s |\n", p.Name, values, p.Doc)
	}
	text := parametersIntroduction
	for _, heading := range headings {
		text += "\n### " + heading + "\n\n| parameter | default (range) | meaning |\n|---|---|---|\n" + rows[heading]
	}
	return text
}

func inUse(p search.Parameter) bool { return p.Active && (!p.Switch || p.Value == 1) }

func parametersByPreset(t *testing.T, game *games.Game) map[string][]search.Parameter {
	t.Helper()
	tables := map[string][]search.Parameter{}
	for _, preset := range search.Presets() {
		var err error
		if tables[preset], err = search.Parameters(game, preset); err != nil {
			t.Fatal(err)
		}
	}
	return tables
}

// defaultsCell gives a parameter's default, then the presets that differ from it.
func defaultsCell(shogi, chess map[string][]search.Parameter, row int, users []string) string {
	text := func(preset string) string {
		var values []string
		for _, p := range []search.Parameter{shogi[preset][row], chess[preset][row]} {
			value := fmt.Sprint(p.Value)
			if p.Switch {
				value = []string{"off", "on"}[p.Value]
			}
			values = append(values, value)
		}
		return strings.Join(slices.Compact(values), "/")
	}
	usual := text("hand")
	if len(users) > 0 && !slices.Contains(users, "hand") {
		usual = text(users[0])
	}
	cell := usual
	for _, preset := range users {
		if text(preset) != usual {
			cell += fmt.Sprintf("; `%s` %s", preset, text(preset))
		}
	}
	return cell
}
