package config

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Player is a preset of the file's players section.
type Player struct {
	// Origin is the file and line, for messages.
	Origin   string
	Settings []Setting
}

// Setting is one KEY=VALUE of a player. The preset that it builds on has the key
// "preset".
type Setting struct{ Key, Value string }

// Engines' options nest once, under "option", and parameters up to twice.
const deepestSetting = 3

func (f *File) readPlayers(node *yaml.Node) error {
	entries, err := f.entries(node, "players")
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.key == "" || e.key != strings.TrimSpace(e.key) || strings.ContainsAny(e.key, ",=") {
			return f.errorf(e.line, "a player cannot be named %q: the command line could not refer to it", e.key)
		}
		var settings []Setting
		switch {
		case isNull(e.node):
			err = f.errorf(e.line, "player %q has no settings", e.key)
		case e.node.Kind == yaml.ScalarNode:
			if settings, err = SplitPlayer(e.node.Value); err != nil {
				err = f.errorf(e.line, "player %q: %w", e.key, err)
			}
		default:
			settings, err = f.readSettings(e.node, "player "+e.key, "", 1)
		}
		if err != nil {
			return err
		}
		f.Players[e.key] = Player{f.at(e.line), settings}
	}
	return nil
}

// SplitPlayer reads a player as the command line writes it.
func SplitPlayer(description string) (settings []Setting, err error) {
	for i, part := range strings.Split(description, ",") {
		key, value, found := strings.Cut(part, "=")
		switch key = strings.TrimSpace(key); {
		case key != "" && found:
			settings = append(settings, Setting{key, strings.TrimSpace(value)})
		case key != "" && i == 0:
			settings = append(settings, Setting{"preset", key})
		default:
			return nil, fmt.Errorf(
				`want KEY=VALUE, found %q; for a value with a comma, write the settings as "key: value" lines`, part)
		}
	}
	return settings, nil
}

// readSettings joins nested keys with dots, and repeats the key of a list.
func (f *File) readSettings(node *yaml.Node, what, prefix string, depth int) ([]Setting, error) {
	entries, err := f.entries(node, what)
	if err != nil {
		return nil, err
	}
	var settings []Setting
	for _, e := range entries {
		key := prefix + e.key
		if e.node.Kind == yaml.MappingNode && depth < deepestSetting {
			inner, err := f.readSettings(e.node, what, key+".", depth+1)
			if err != nil {
				return nil, err
			}
			settings = append(settings, inner...)
			continue
		}
		texts, ok := scalars(e.node)
		if !ok || e.node.Kind == yaml.SequenceNode && key != "arg" {
			return nil, f.errorf(e.line, "%s: %s takes a plain value, not %s", what, key, describe(e.node))
		}
		for _, text := range texts {
			settings = append(settings, Setting{key, text})
		}
	}
	return settings, nil
}
