package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
)

const (
	configVariable = config.Prefix + "CONFIG"
	localConfig    = "config.yaml"
	noConfig       = "none"

	// maxJobs is far above any machine's cores, and keeps a slip of the finger
	// from exhausting memory.
	maxJobs = 4096
)

// configure gives the flags of the command that is about to run their final values.
func (a *app) configure(cmd *cobra.Command) error {
	a.command = cmd
	file, err := a.loadConfig(cmd)
	if err != nil {
		return err
	}
	// A queued test has taken its variables when it was added.
	if a.queued == nil || a.resumed == nil {
		if a.origins, err = file.Apply(cmd); err != nil {
			return err
		}
	}
	if err := a.admitFlags(cmd); err != nil {
		return err
	}
	a.openConsole()
	a.noteCommand(cmd)
	for _, message := range config.StrayVariables(cmd.Root(), configVariable) {
		a.warnf("%s", message)
	}
	if err := a.adoptPresets(file.Players); err != nil {
		return err
	}
	if a.jobs < 0 || a.jobs > maxJobs {
		return fmt.Errorf("--jobs is %d; it must be from 1 to %d, or 0 for all cores", a.jobs, maxJobs)
	}
	a.jobs = cmp.Or(a.jobs, cputime.Cores())
	if a.gameName != "" {
		if _, err := a.gameNamed(a.gameName); err != nil {
			return fmt.Errorf("--game: %w", err)
		}
	}
	return nil
}

func (a *app) loadConfig(cmd *cobra.Command) (*config.File, error) {
	load := func(path string) (*config.File, error) {
		a.config.path = path
		return config.Load(path, newApp(a.process, a.games).rootCommand())
	}
	switch path := cmp.Or(a.configPath, os.Getenv(configVariable)); {
	// A GUI picks the engine's folder, so what lies there is not meant for it.
	case path == noConfig, path == "" && cmd.Name() == "engine", cmd.DisableFlagParsing:
		return &config.File{}, nil
	case path != "":
		return load(path)
	}
	// Opening a pipe of that name would block.
	if info, err := os.Stat(localConfig); err != nil || !info.Mode().IsRegular() {
		return &config.File{}, nil
	}
	a.config.found = true
	file, err := load(localConfig)
	switch {
	case errors.Is(err, config.ErrForeign):
		a.warnf("ignored %v", err)
		return &config.File{}, nil
	case err != nil:
		return nil, fmt.Errorf("%w\nThe file was found in the working folder; --config %s ignores it", err, noConfig)
	}
	return file, nil
}

// adoptPresets checks every preset now, while its place in the file is known.
func (a *app) adoptPresets(players map[string]config.Player) error {
	a.config.players, a.presets = players, map[string][]player.KeyValue{}
	for name, preset := range players {
		a.presets[name] = nil
		for _, setting := range preset.Settings {
			a.presets[name] = append(a.presets[name], player.KeyValue(setting))
		}
	}
	if a.resumed != nil {
		maps.Copy(a.presets, a.resumed.presets)
	}
	for _, name := range slices.Sorted(maps.Keys(players)) {
		if _, err := player.Parse(name, a.presets, Host()); err != nil {
			return fmt.Errorf("%s: %w", players[name].Origin, err)
		}
	}
	return nil
}

// explainOrigins says where the flags that a message names were set, for those
// that the user did not type.
func (a *app) explainOrigins(message string) {
	words := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" \n:;,()=", r) })
	for _, name := range slices.Sorted(maps.Keys(a.origins)) {
		if slices.Contains(words, "--"+name) {
			a.say(fmt.Sprintf("--%s was set by %s", name, a.origins[name]))
		}
	}
}
