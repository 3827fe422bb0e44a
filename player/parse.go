package player

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/search"
)

// Parse reads a player's description: a preset, then comma-separated
// settings, of which the last wins.
//
//	hand,threads=2,futility.margin=120
//	cmd=stockfish,option.Hash=16,nodes=2000
//	git=my-change,option.Hash=16
//
// Presets holds the user's own presets, which may build on others through the
// key "preset". No file is read, and what depends on the game, such as the names
// of parameters, is checked when the player is opened.
func Parse(spec string, presets map[string][]KeyValue, host Host) (Settings, error) {
	return ParseWith("", spec, presets, host)
}

// ParseWith is Parse with settings that several players share. The player's own, and
// those of its presets, outrank them.
func ParseWith(shared, spec string, presets map[string][]KeyValue, host Host) (Settings, error) {
	player, err := parsePlayer(shared, spec, presets, host)
	if err != nil {
		return Settings{}, fmt.Errorf("player %q: %w", spec, err)
	}
	return player, nil
}

func parsePlayer(shared, spec string, presets map[string][]KeyValue, host Host) (Settings, error) {
	own, err := splitSettings(spec)
	if err != nil {
		return Settings{}, err
	}
	settings, err := host.expandPresets(own, presets, nil)
	if err != nil {
		return Settings{}, err
	}
	if settings, err = host.withShared(shared, settings, presets); err != nil {
		return Settings{}, err
	}
	outside := slices.ContainsFunc(settings, namesProgram)
	player := Settings{Host: host}
	for _, setting := range settings {
		if err := player.set(setting, outside); err != nil {
			return Settings{}, err
		}
	}
	if player.Name == "" && (!outside || len(own) > 0 && own[0].Key == "preset") {
		player.Name = strings.TrimSpace(spec)
	}
	player.Name = player.Label()
	return player, player.checkGit()
}

func namesProgram(s KeyValue) bool { return s.Key == "cmd" || s.Key == "git" }

func (h Host) withShared(text string, own []KeyValue, presets map[string][]KeyValue) ([]KeyValue, error) {
	shared, err := splitSettings(text)
	if err == nil {
		shared, err = h.expandPresets(shared, presets, nil)
	}
	// For most keys the last would win anyway, but arguments add up.
	shared = slices.DeleteFunc(shared, func(s KeyValue) bool {
		return slices.ContainsFunc(own, func(o KeyValue) bool {
			return o.Key == s.Key || namesProgram(o) && namesProgram(s) ||
				o.Key == "cmd" && (s.Key == "repo" || s.Key == "build")
		})
	})
	return append(shared, own...), err
}

func splitSettings(spec string) ([]KeyValue, error) {
	if strings.TrimSpace(spec) == "" {
		return nil, nil
	}
	var settings []KeyValue
	for i, part := range strings.Split(spec, ",") {
		key, value, found := strings.Cut(part, "=")
		key = strings.TrimSpace(key)
		switch {
		case key != "" && found:
			settings = append(settings, KeyValue{key, strings.TrimSpace(value)})
		case key != "" && i == 0:
			settings = append(settings, KeyValue{"preset", key})
		default:
			return nil, fmt.Errorf("want KEY=VALUE, found %q (a value with a comma goes in the config file's "+
				"players section)", part)
		}
	}
	return settings, nil
}

// expandPresets puts the settings of the user's presets before those that
// override them, wherever the key "preset" stands.
func (h Host) expandPresets(settings []KeyValue, presets map[string][]KeyValue, open []string) ([]KeyValue, error) {
	var base, overrides []KeyValue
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
			if base, err = h.expandPresets(inner, presets, append(open, name)); err != nil {
				return nil, err
			}
		case slices.Contains(search.Presets(), name) || h.Has(name):
			// A user's preset may refine the built-in one of the same name.
			base = []KeyValue{setting}
		case cyclic:
			return nil, fmt.Errorf("preset %q builds on itself", name)
		default:
			known := slices.Concat(search.Presets(), h.Presets, slices.Sorted(maps.Keys(presets)))
			return nil, fmt.Errorf(
				"unknown preset %q (there are: %s; an outside engine is cmd=PROGRAM or git=REVISION)%s",
				name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
	}
	return append(base, overrides...), nil
}
