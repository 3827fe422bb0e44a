// Package lab is the laboratory: the learners of other papers, each in a package below this one.
// It opens those that play, and holds the weights that ship for them.
package lab

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/lab/classical"
	"github.com/sentei/sentei/internal/lab/compare"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/plain"
	"github.com/sentei/sentei/internal/lab/sequence"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

//go:embed weights
var shipped embed.FS

// algorithm4 is the switch that makes compare use the report's search.
const algorithm4 = "algorithm4"

// Presets lists the players.
func Presets() []string { return []string{classical.Name, compare.Kind, sequence.Kind} }

// Host returns the players in the form that package player takes.
func Host() player.Host {
	return player.Host{Presets: Presets(), Parameters: Parameters, Open: Open, PresetOf: func(weights []byte) string {
		preset, _ := Describe(weights)
		return preset
	}}
}

// Has reports whether a preset is one of Presets.
func Has(preset string) bool { return slices.Contains(Presets(), preset) }

// Parameters returns a preset's parameters, with their defaults.
func Parameters(preset string) []search.Parameter {
	if preset != compare.Kind {
		return nil
	}
	return []search.Parameter{{Name: algorithm4, Max: 1, Switch: true}}
}

func shippedPath(game *games.Game, preset string) string {
	return "weights/" + game.Name + "." + preset + ".weights"
}

// Ready reports whether a preset plays a game without a file from the user. It
// reads no weights.
func Ready(game *games.Game, preset string) bool {
	if preset == classical.Name {
		_, err := classical.New(game, plain.Options{})
		return err == nil
	}
	_, err := fs.Stat(shipped, shippedPath(game, preset))
	return err == nil
}

// Describe returns the preset and the game of a weights file, which are empty if
// it is a file of another sort.
func Describe(weights []byte) (preset, game string) {
	var meta struct{ Game string }
	if kind, err := nn.Describe(weights, &meta); err == nil && Has(kind) {
		return kind, meta.Game
	}
	return "", ""
}

// Open returns the player o.Preset, with the shipped weights if weights is nil.
// Of the other options it takes Name, HashMB, MoveOverhead, Params and OnInfo.
// When its context ends, the player returns its best move along with the error.
func Open(game *games.Game, o search.Options, weights []byte) (search.Player, error) {
	if err := check(o, weights); err != nil {
		return nil, err
	}
	options := plain.Options{Name: cmp.Or(o.Name, o.Preset), MoveOverhead: o.MoveOverhead, OnInfo: o.OnInfo}
	if o.Preset == classical.Name {
		return classical.New(game, options)
	}
	if weights == nil {
		if weights, _ = shipped.ReadFile(shippedPath(game, o.Preset)); weights == nil {
			return nil, noModel(game, o.Preset)
		}
	}
	if o.Preset == sequence.Kind {
		model, err := sequence.Load(game, weights)
		if err != nil {
			return nil, fmt.Errorf("read the model: %w", err)
		}
		return model.NewPlayer(options.Name), nil
	}
	model, err := compare.Load(game, weights)
	if err != nil {
		return nil, fmt.Errorf("read the model: %w", err)
	}
	var player search.Player
	cacheMB := cmp.Or(o.HashMB, defaultCacheMB)
	err = hugepage.Allot(cacheMB, func() { player = model.NewPlayer(options, cacheMB, o.Params[algorithm4] == 1) })
	if err != nil {
		return nil, fmt.Errorf("hash %d: %w", cacheMB, err)
	}
	return player, nil
}

func noModel(game *games.Game, preset string) error {
	suffix := "." + preset + ".weights"
	others, _ := fs.Glob(shipped, "weights/*"+suffix)
	for i, name := range others {
		others[i] = strings.TrimSuffix(path.Base(name), suffix)
	}
	return fmt.Errorf("the preset %s comes with a model for %s, but not for %s: choose such a game, "+
		"or make a model with \"train %[1]s\" and name it with model=",
		preset, strings.Join(others, " and "), game.Name)
}

const defaultCacheMB, mostCacheMB = 16, 1 << 16

// check refuses the settings that the preset would have to ignore.
func check(o search.Options, weights []byte) error {
	switch {
	case o.Preset == classical.Name && (weights != nil || o.Model != nil):
		return errors.New("the preset classical takes no model")
	case o.Model != nil:
		return fmt.Errorf("the model is for the preset %s, not %s", o.Model.Kind.Preset(), o.Preset)
	case o.Extension != nil:
		return fmt.Errorf("the preset %s takes no extension", o.Preset)
	case o.Evaluator != "":
		return fmt.Errorf("the preset %s takes no evaluator", o.Preset)
	case o.Threads > 1:
		return fmt.Errorf("the preset %s runs on one thread", o.Preset)
	case o.HashMB < 0 || o.HashMB > mostCacheMB:
		return fmt.Errorf("a hash of %d MB is outside the range of 1 to %d", o.HashMB, mostCacheMB)
	}
	var names []string
	for _, parameter := range Parameters(o.Preset) {
		names = append(names, parameter.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Params)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the preset %s has no setting %q%s", o.Preset, name, suggest.Hint(name, names))
		}
		if value := o.Params[name]; value != 0 && value != 1 {
			return fmt.Errorf("%s is %d; want on or off", name, value)
		}
	}
	return nil
}
