package selfplay

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/pruning"
)

// describe adds all that decides how the player plays, other than its name and
// limits, to a journal's header. Every setting's name starts with label.
func (p PlayerSpec) describe(h *journal.Header, label string, game *games.Game) error {
	return fileHashes{}.describe(h, label, game, p)
}

// fileHashes remembers hashes by path, since players often share a large program.
type fileHashes map[string]string

func (hashes fileHashes) of(path string) (hash string, err error) {
	if hashes[path] == "" {
		hashes[path], err = journal.HashFile(path)
	}
	return hashes[path], err
}

func (hashes fileHashes) describe(h *journal.Header, label string, game *games.Game, p PlayerSpec) error {
	add := func(name string, value any) { h.Add(label+" "+name, value) }
	describe := p.describeBuiltIn
	if p.outside() {
		describe = p.describeOutside
	}
	if err := describe(add, game, hashes); err != nil {
		return fmt.Errorf("player %q: %w", p.name(), err)
	}
	return nil
}

func (p PlayerSpec) describeBuiltIn(add func(string, any), game *games.Game, hashes fileHashes) error {
	preset := cmp.Or(p.Preset, pruning.Learned)
	add("preset", p.Preset)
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
	program, err := os.Executable()
	if err != nil {
		return err
	}
	hash, err := hashes.of(program)
	add("engine build", hash)
	return err
}

// Not every file that an engine is given can be hashed, since it may write to
// some. These are the ones that are part of the engine: a script that the
// command interprets, and options such as EvalFile.
var (
	scriptArgument = regexp.MustCompile(`(?i)\.(py|js|mjs|jar|sh|rb|pl|lua|exe|dll|wasm)$`)
	dataOption     = regexp.MustCompile(`(?i)eval|net|nnue|weights|model|book`)
)

func namesData(option string) bool {
	return dataOption.MatchString(option) && !strings.Contains(strings.ToLower(option), "log")
}

func (p PlayerSpec) describeOutside(add func(string, any), _ *games.Game, hashes fileHashes) error {
	program, err := protocol.LookPath(p.Command, p.Dir)
	if err != nil {
		return err
	}
	hash, err := hashes.of(program)
	if err != nil {
		return err
	}
	add("cmd", p.Command)
	add("engine build", hash)
	add("dir", p.Dir)
	add("ponder", unlessZero(p.Ponder))
	add("restart", unlessZero(p.Restart))
	for i, arg := range p.Args {
		add(fmt.Sprint("arg ", i+1), cmp.Or(arg, `""`))
		if scriptArgument.MatchString(arg) {
			add(fmt.Sprintf("arg %d file", i+1), p.hashIfFile(arg))
		}
	}
	for _, option := range p.Options {
		add("option."+option.Key, cmp.Or(option.Value, `""`))
		if namesData(option.Key) {
			add("option."+option.Key+" file", p.hashIfFile(option.Value))
		}
	}
	return nil
}

// hashIfFile returns "" unless the engine can read a plain file at path.
func (p PlayerSpec) hashIfFile(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Dir, path)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	hash, _ := journal.HashFile(path)
	return hash
}

// Identity lists all that decides how the player plays, other than its name and
// limits: its settings, and hashes of its program and its files. Stored results
// are the player's own only while the list stays the same.
func (p PlayerSpec) Identity(game *games.Game) ([]Setting, error) {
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
