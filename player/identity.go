package player

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/pruning"
)

func (p Settings) describeBuiltIn(add func(string, any), game *games.Game) error {
	preset := cmp.Or(p.Preset, pruning.Learned)
	if p.Extension != nil {
		add("extension", p.Extension.Name)
	}
	if p.New != nil {
		add("own player", true)
	}
	// A file is known by its content, however its path is written.
	named := p
	if named.ModelFile = ""; p.evaluatorIsFile() {
		named.Evaluator = ""
	}
	for _, k := range named.keys(false) {
		add(k.name, k.text())
	}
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

// describeOutside needs a snapshot that has been opened.
func (p Settings) describeOutside(add func(string, any), _ *games.Game) error {
	if p.FromGit() {
		p.describeCommit(add)
	} else {
		add("engine build", p.build.Hash())
	}
	for _, k := range p.keys(true) {
		if list, ok := k.field.(*[]string); ok {
			for i, item := range *list {
				add(fmt.Sprint(k.name, " ", i+1), cmp.Or(item, `""`))
			}
		} else {
			add(k.name, k.text())
		}
	}
	for _, option := range p.Options {
		if option.Key == pruning.KitModelOption && filepath.IsAbs(option.Value) {
			// A run names its models after the snapshot has found the engine's files, in a folder that may be moved.
			var err error
			if option.Value, err = journal.HashFile(option.Value); err != nil {
				return err
			}
		}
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
// files are found when it is first opened after Snapshot; Identity does both if need be.
func (p Settings) Identity(game *games.Game) ([]KeyValue, error) {
	if p.Outside() && (p.build == nil || !p.build.Surveyed()) {
		snapshot, release, err := p.Snapshot()
		if err != nil {
			return nil, err
		}
		defer release()
		player, err := snapshot.Open(context.Background(), game)
		if err != nil {
			return nil, err
		}
		_, p = player.Close(), snapshot
	}
	var identity []KeyValue
	add := func(name string, value any) {
		if text := fmt.Sprint(value); text != "" {
			identity = append(identity, KeyValue{name, text})
		}
	}
	describe := p.describeBuiltIn
	if p.Outside() {
		describe = p.describeOutside
	}
	if err := describe(add, game); err != nil {
		return nil, fmt.Errorf("player %q: %w", p.Label(), err)
	}
	return identity, nil
}
