package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/pruning"
)

// describe adds all that decides how the player plays, other than its name and
// limits, to a journal's header. Every setting's name starts with label.
func (p PlayerSpec) describe(h *journal.Header, label string, game *games.Game) error {
	add := func(name string, value any) { h.Add(label+" "+name, value) }
	describe := p.describeBuiltIn
	if p.outside() {
		describe = p.describeOutside
	}
	if err := describe(add, game); err != nil {
		return fmt.Errorf("player %q: %w", p.name(), err)
	}
	return nil
}

func (p PlayerSpec) describeBuiltIn(add func(string, any), game *games.Game) error {
	preset := cmp.Or(p.Preset, pruning.Learned)
	add("preset", p.Preset)
	if p.Extension != nil {
		add("extension", p.Extension.Name)
	}
	// A file is known by its content, like a model, however its path is written.
	if !p.evaluatorIsFile() {
		add("eval", p.Evaluator)
	}
	add("threads", unlessZero(p.Threads))
	add("hash", unlessZero(p.HashMB))
	add("overhead", unlessZero(p.MoveOverhead))
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		add(name, p.Params[name])
	}
	if evaluation, err := game.Evaluation(p.Evaluator); err == nil {
		add("evaluator", evaluation.Fingerprint)
	}
	trained, err := p.evaluatorData()
	if err != nil {
		return err
	} else if trained != nil {
		add("evaluator", journal.Hash(trained))
	}
	if p, err = p.withModel(); err != nil {
		return err
	}
	model := game.Models[preset]
	if p.Weights != nil {
		model = p.Weights
	}
	if p.Model != nil {
		if model, err = p.Model.MarshalBinary(); err != nil {
			return err
		}
	}
	if model != nil {
		add("model", journal.Hash(model))
	}
	// The built-in players, and the weights that ship for them, are part of this program.
	hash, err := journal.HashProgram()
	add("engine build", hash)
	return err
}

// describeOutside needs a player that is held, and has been opened.
func (p PlayerSpec) describeOutside(add func(string, any), _ *games.Game) error {
	add("cmd", p.Command)
	add("engine build", p.build.Hash())
	add("dir", p.Dir)
	add("ponder", unlessZero(p.Ponder))
	add("restart", unlessZero(p.Restart))
	for i, arg := range p.Args {
		add(fmt.Sprint("arg ", i+1), cmp.Or(arg, `""`))
	}
	for _, option := range p.Options {
		add("option."+option.Key, cmp.Or(option.Value, `""`))
	}
	for _, file := range p.build.Files() {
		add(file.Label+journal.FileSuffix, file.Hash)
	}
	return nil
}

// Identity lists all that decides how the player plays, other than its name and
// limits: its settings, and hashes of its program and its files. Stored results
// are the player's own only while the list stays the same. An outside engine's
// files are found when it is first opened after Hold; Identity does both if need be.
func (p PlayerSpec) Identity(game *games.Game) ([]Setting, error) {
	if p.outside() && (p.build == nil || !p.build.Surveyed()) {
		held, release, err := p.Hold()
		if err != nil {
			return nil, err
		}
		defer release()
		player, err := held.Open(context.Background(), game)
		if err != nil {
			return nil, err
		}
		_, p = player.Close(), held
	}
	var h journal.Header
	if err := p.describe(&h, "", game); err != nil {
		return nil, err
	}
	settings := make([]Setting, len(h.Settings))
	for i, setting := range h.Settings {
		settings[i] = Setting{strings.TrimSpace(setting.Name), setting.Value}
	}
	return settings, nil
}
