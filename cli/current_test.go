package cli

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/search"
)

var updateGenerated = flag.Bool("update", false, "rewrite config.yaml and the parameter reference")

func freshRoot() *cobra.Command { return newApp(process{}, testGames()).rootCommand() }

func readRepositoryFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func wantGenerated(t *testing.T, name, want string) {
	t.Helper()
	if *updateGenerated {
		if err := atomicfile.WriteBytes("../"+name, []byte(want)); err != nil {
			t.Fatal(err)
		}
	}
	if readRepositoryFile(t, name) != want {
		t.Errorf("%s is out of date; run: go test ./cli -run Current -update", name)
	}
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	for _, sub := range cmd.Commands() {
		visit(sub)
		eachCommand(sub, visit)
	}
}

func TestConfigFileIsCurrent(t *testing.T) {
	wantGenerated(t, "config.yaml", defaultsFile(freshRoot()))
	file, err := config.Load("../config.yaml", freshRoot())
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		if err := cmd.ParseFlags(nil); err != nil {
			t.Fatal(err)
		}
		if changed, err := file.Apply(cmd); err != nil || len(changed) > 0 {
			t.Errorf("%s: config.yaml changes %v, %v", cmd.CommandPath(), changed, err)
		}
	})
}

func TestCommandListIsCurrent(t *testing.T) {
	page := readRepositoryFile(t, "docs/commands.md")
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		if name := strings.TrimPrefix(cmd.CommandPath(), "sentei "); !cmd.Hidden && !strings.Contains(page, "| `"+name) {
			t.Errorf("docs/commands.md has no row for %q", name)
		}
	})
}

func TestParameterReferenceIsCurrent(t *testing.T) {
	const name, marker = "docs/configuration.md", "<!-- The rest is written by: go test ./cli -run Current -update -->\n"
	prose, _, found := strings.Cut(readRepositoryFile(t, name), marker)
	if !found {
		t.Fatalf("%s has lost the line %s", name, marker)
	}
	var table strings.Builder
	table.WriteString("\n| parameter | shogi | chess | range | step | presets | meaning |\n| --- | --- | --- | --- | --- | --- | --- |\n")
	shogi, chess := parametersByPreset(t, testGames()[0]), parametersByPreset(t, testGames()[1])
	for row, p := range shogi["hand"] {
		span, step := fmt.Sprintf("%d to %d", p.Min, p.Max), fmt.Sprint(p.Step)
		if p.Switch {
			span, step = "on, off", ""
		}
		users := slices.DeleteFunc(search.Presets(), func(preset string) bool {
			return !inUse(shogi[preset][row]) && !inUse(chess[preset][row])
		})
		presets := strings.Join(users, ", ")
		if len(users) == len(search.Presets()) {
			presets = "all"
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s | %s | %s | %s |\n", p.Name,
			defaultsCell(shogi, row, users), defaultsCell(chess, row, users), span, step, presets, p.Doc)
	}
	wantGenerated(t, name, prose+marker+table.String())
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
func defaultsCell(tables map[string][]search.Parameter, row int, users []string) string {
	text := func(preset string) string {
		p := tables[preset][row]
		if p.Switch {
			return []string{"off", "on"}[p.Value]
		}
		return fmt.Sprint(p.Value)
	}
	usual := text("hand")
	if len(users) > 0 && !slices.Contains(users, "hand") {
		usual = text(users[0])
	}
	cell := usual
	for _, preset := range users {
		if text(preset) != usual {
			cell += fmt.Sprintf("; %s: %s", preset, text(preset))
		}
	}
	return cell
}
