package selfplay

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/player/builds"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// Setting is one KEY=VALUE of a player's description.
type Setting struct{ Key, Value string }

// PlayerSpec describes a player: the built-in search, or an outside engine if
// Command is set. The zero value is the default built-in player.
type PlayerSpec struct {
	// Name is how results refer to the player.
	Name string
	// Limits, unless zero, replaces all of a match's limits for this player.
	Limits Limits

	// Preset, Evaluator, Threads, HashMB, MoveOverhead and Params are as in
	// search.Options. Preset may also be classical, compare or sequence, and
	// Evaluator the path of a trained evaluation.
	Preset       string
	Evaluator    string
	Threads      int
	HashMB       int
	MoveOverhead time.Duration
	Params       map[string]int
	// Extension, unless nil, is as in search.Options.
	Extension *pruning.Extension
	// Model replaces the preset's own pruning model. If it is nil, ModelFile may
	// name one, which a match reads once.
	Model     *pruning.Model
	ModelFile string
	// Weights is to the presets compare and sequence what Model is to the others:
	// the content of a model file.
	Weights []byte

	// Command is an outside engine's program, which is started with Args in the
	// folder Dir, and is sent Options in order.
	Command string
	Args    []string
	Dir     string
	Options []Setting
	// Ponder lets an outside engine think on its opponent's time.
	Ponder bool
	// Restart gives an outside engine a new process for every game, so that
	// nothing that it fails to clear can reach the next.
	Restart bool

	// Hold sets these: the content of the file Evaluator, and the outside engine.
	evaluation []byte
	build      *builds.Build
}

var (
	builtInKeys = []string{"preset", "model", "eval", "threads", "hash", "overhead"}
	outsideKeys = []string{"cmd", "arg", "dir", "ponder", "restart"}
	playerKeys  = slices.Concat([]string{"name"}, builtInKeys, outsideKeys, limitKeys)
)

// ParsePlayer reads a player's description: a preset, then comma-separated
// settings, of which the last wins.
//
//	hand,threads=2,futility.margin=120
//	cmd=stockfish,option.Hash=16,nodes=2000
//
// Presets holds the user's own presets, which may build on others through the
// key "preset". No file is read, and what depends on the game, such as the names
// of parameters, is checked when the player is opened.
func ParsePlayer(spec string, presets map[string][]Setting) (PlayerSpec, error) {
	player, err := parsePlayer(spec, presets)
	if err != nil {
		return PlayerSpec{}, fmt.Errorf("player %q: %w", spec, err)
	}
	return player, nil
}

func parsePlayer(spec string, presets map[string][]Setting) (PlayerSpec, error) {
	own, err := splitSettings(spec)
	if err != nil {
		return PlayerSpec{}, err
	}
	settings, err := expandPresets(own, presets, nil)
	if err != nil {
		return PlayerSpec{}, err
	}
	outside := slices.ContainsFunc(settings, func(s Setting) bool { return s.Key == "cmd" })
	var player PlayerSpec
	for _, setting := range settings {
		switch {
		case setting.Key == "name":
			player.Name = setting.Value
			if player.Name == "" || strings.ContainsFunc(player.Name, func(r rune) bool { return r < ' ' }) {
				err = errors.New("a name is one line of text")
			}
		case slices.Contains(limitKeys, setting.Key):
			err = player.Limits.Set(setting.Key, setting.Value)
		case outside:
			err = player.setOutside(setting)
		default:
			err = player.setBuiltIn(setting)
		}
		if err != nil {
			return PlayerSpec{}, err
		}
	}
	if player.Name == "" && (!outside || own[0].Key == "preset") {
		player.Name = strings.TrimSpace(spec)
	}
	player.Name = player.name()
	return player, nil
}

func splitSettings(spec string) ([]Setting, error) {
	if strings.TrimSpace(spec) == "" {
		return nil, nil
	}
	var settings []Setting
	for i, part := range strings.Split(spec, ",") {
		key, value, found := strings.Cut(part, "=")
		key = strings.TrimSpace(key)
		switch {
		case key != "" && found:
			settings = append(settings, Setting{key, strings.TrimSpace(value)})
		case key != "" && i == 0:
			settings = append(settings, Setting{"preset", key})
		default:
			return nil, fmt.Errorf("want KEY=VALUE, found %q (a value with a comma goes in the config file's players section)", part)
		}
	}
	return settings, nil
}

// expandPresets puts the settings of the user's presets before those that
// override them, wherever the key "preset" stands.
func expandPresets(settings []Setting, presets map[string][]Setting, open []string) ([]Setting, error) {
	var base, overrides []Setting
	for _, setting := range settings {
		if setting.Key != "preset" {
			overrides = append(overrides, setting)
			continue
		}
		name := setting.Value
		inner, defined := presets[name]
		switch cyclic := slices.Contains(open, name); {
		case defined && !cyclic:
			var err error
			if base, err = expandPresets(inner, presets, append(open, name)); err != nil {
				return nil, err
			}
		case slices.Contains(search.Presets(), name) || lab.Has(name):
			// A user's preset may refine the built-in one of the same name.
			base = []Setting{setting}
		case cyclic:
			return nil, fmt.Errorf("preset %q builds on itself", name)
		default:
			known := slices.Concat(search.Presets(), lab.Presets(), slices.Sorted(maps.Keys(presets)))
			return nil, fmt.Errorf("unknown preset %q (there are: %s; an outside engine is cmd=PROGRAM)%s",
				name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
	}
	return append(base, overrides...), nil
}

func (p PlayerSpec) outside() bool { return p.Command != "" }

func (p PlayerSpec) name() string {
	switch {
	case p.Name != "":
		return p.Name
	case p.outside():
		return strings.TrimSuffix(filepath.Base(p.Command), ".exe")
	case p.Extension != nil && p.Extension.Name != "":
		return p.Extension.Name
	case p.Preset != "":
		return p.Preset
	case p.Model != nil:
		return string(p.Model.Kind)
	}
	return pruning.Learned
}

func (p PlayerSpec) threads() int {
	threads := p.Threads
	for _, option := range p.Options {
		if strings.EqualFold(option.Key, "Threads") {
			threads, _ = parseCount(option.Value) // The engine judges the value.
		}
	}
	return max(threads, 1)
}
