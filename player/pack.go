package player

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/revision"
)

// files returns, by key, the fields of a built-in player that may hold a path.
func (p *Settings) files() map[string]*string {
	return map[string]*string{"model": &p.ModelFile, "eval": &p.Evaluator}
}

// withoutPaths leaves out all that would name a file or a program on another machine,
// other than the Evaluator and the Options.
func (p Settings) withoutPaths() Settings {
	p.Command, p.Args, p.Dir, p.ModelFile, p.Model, p.Weights = "", nil, "", "", nil, nil
	p.Git, p.Built = revision.Source{}, revision.Engine{}
	return p.Live()
}

// Pack readies the player for another process. It returns the settings without paths
// and without a program, and the contents of a built-in player's files by key.
func (p Settings) Pack(game *games.Game) (packed Settings, files map[string][]byte, err error) {
	if p.Name = p.Label(); p.New != nil || p.Extension != nil {
		return packed, nil, fmt.Errorf("player %q has code of its own, which plays only in this process", p.Name)
	}
	packed, files = p.withoutPaths(), map[string][]byte{}
	if !hasEvaluator(game, p.Evaluator) {
		packed.Evaluator = ""
		if files["eval"] = p.evaluation; p.evaluation == nil {
			files["eval"], err = os.ReadFile(p.Evaluator)
		}
	}
	switch {
	case err != nil:
	case p.Model != nil:
		files["model"], err = p.Model.MarshalBinary()
	case p.Weights != nil:
		files["model"] = p.Weights
	case p.ModelFile != "":
		files["model"], err = os.ReadFile(p.ModelFile)
	}
	if err != nil {
		return packed, nil, fmt.Errorf("player %q: %w", p.Name, err)
	}
	return packed, files, nil
}

// Unpack returns a packed built-in player, with its files written to a new folder in
// scratch. Whoever packed it, it names no other file and no program.
func (p Settings) Unpack(game *games.Game, files map[string][]byte, scratch string) (Settings, error) {
	if p = p.withoutPaths(); !hasEvaluator(game, p.Evaluator) {
		return p, fmt.Errorf("%s has no built-in evaluator %q", game.Name, p.Evaluator)
	}
	dir, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return p, err
	}
	for key, data := range files {
		path := p.files()[key]
		if path == nil || data == nil {
			return p, fmt.Errorf("its file for %q is unknown or missing", key)
		}
		*path = filepath.Join(dir, key)
		if err := os.WriteFile(*path, data, 0o600); err != nil {
			return p, err
		}
	}
	return p, nil
}

func hasEvaluator(game *games.Game, name string) bool {
	return name == "" || slices.ContainsFunc(game.Evaluators, func(e games.Evaluation) bool { return e.Name == name })
}
