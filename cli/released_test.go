package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/sentei/sentei/internal/testkit/contract"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

// A line may join these lists, and never leaves them. Only the name of a file that
// prints JSON may be edited, when that code moves.
func TestWhatWasReleasedIsCurrent(t *testing.T) {
	module, err := contract.Load("github.com/sentei/sentei")
	if err != nil {
		t.Fatal(err)
	}
	for name, list := range map[string]func() ([]string, error){
		"json": module.PrintedKeys, "routes": module.Routes, "commands": listCommands,
		"go":     func() ([]string, error) { return module.GoNames(readManual(t)) },
		"config": listConfigKeys,
	} {
		present, err := list()
		if err != nil || len(present) == 0 {
			t.Fatalf("%s: %d lines, error %v", name, len(present), err)
		}
		path, all := "cli/testdata/released/"+name+".txt", map[string]bool{}
		for _, line := range present {
			all[line] = true
		}
		for line := range strings.Lines(readRepositoryFile(t, path)) {
			if line = strings.TrimSuffix(line, "\n"); !all[line] {
				t.Errorf("%s: this is gone or has changed: %s", path, line)
			}
			all[line] = true
		}
		wantGenerated(t, path, strings.Join(slices.Sorted(maps.Keys(all)), "\n")+"\n")
	}
}

func readManual(t *testing.T) (text string) {
	pages, _ := filepath.Glob("../docs/*.md") // The pattern is well formed.
	for _, page := range pages {
		text += readRepositoryFile(t, "docs/"+filepath.Base(page))
	}
	return text + readRepositoryFile(t, "README.md")
}

func listCommands() (lines []string, _ error) {
	describe := func(cmd *cobra.Command) {
		lines = append(lines, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			lines = append(lines, cmd.CommandPath()+" --"+f.Name+" "+f.Value.Type())
			if f.Shorthand != "" {
				lines = append(lines, cmd.CommandPath()+" -"+f.Shorthand+" for --"+f.Name)
			}
		})
	}
	root := freshRoot()
	describe(root)
	eachCommand(root, describe)
	return lines, nil
}

func listConfigKeys() (lines []string, _ error) {
	for _, key := range player.Keys() {
		lines = append(lines, "player "+key)
	}
	defaults := viper.New()
	defaults.SetConfigType("yaml")
	if err := defaults.ReadConfig(strings.NewReader(defaultsFile(freshRoot()))); err != nil {
		return nil, err
	}
	for _, key := range defaults.AllKeys() {
		lines = append(lines, "key "+key)
	}
	for _, preset := range search.Presets() {
		lines = append(lines, "preset "+preset)
	}
	parameters, err := search.Parameters(testGames()[0], "hand")
	for _, p := range parameters {
		lines = append(lines, "parameter "+p.Name)
	}
	return lines, err
}
