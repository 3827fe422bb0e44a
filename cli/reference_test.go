package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

const (
	commandsIntroduction = "\n## Commands\n\n" +
		"`sentei COMMAND --help` describes a command and its flags, and [config.yaml](../config.yaml) lists every\n" +
		"flag with its default.\n\n"
	parametersIntroduction = "\n## Parameters\n\n" +
		"Each parameter is a setting of a built-in player, an engine option, and a name for `sentei tune --params`.\n" +
		"A switch is `on` or `off`, and turning it off also disables the parameters whose names start with its own.\n" +
		"Defaults such as 34/5 are for shogi and chess. A model's own thresholds replace those given here.\n\n" +
		"TT is the transposition table, PV the principal variation, LMR late-move reductions, and SEE static\n" +
		"exchange evaluation, the material that a move wins or loses after all recaptures.\n"
)

func TestReferenceIsCurrent(t *testing.T) {
	const name, marker = "docs/reference.md", "<!-- The rest is written by: go test ./cli -run Current -update -->\n"
	prose, _, found := strings.Cut(readRepositoryFile(t, name), marker)
	if !found {
		t.Fatalf("%s has lost the line %s", name, marker)
	}
	wantGenerated(t, name, prose+marker+commandReference()+parameterReference(t))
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
