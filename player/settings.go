// Package player describes players and opens them: the built-in search, outside UCI and
// USI engines, and a program's own.
//
// [Settings] is the one description of a player, and [Parse] reads it from text.
package player

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/builds"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// KeyValue is one KEY=VALUE of a player's description.
type KeyValue struct{ Key, Value string }

// Settings describes a player: the built-in search, an outside engine if Command or Git
// is set, or the program's own if New is. The zero value is the default built-in player.
//
// A new setting needs a field here, a line in keys, and the code that acts on it.
type Settings struct {
	// Name is how results refer to the player.
	Name string
	// Limits, unless zero, replaces all of a match's limits for this player.
	Limits Limits

	// Preset, Evaluator, Threads, HashMB, MoveOverhead and Params are as in
	// search.Options. Preset may also be one of the Host's, and
	// Evaluator the path of a trained evaluation.
	Preset       string
	Evaluator    string
	Threads      int
	HashMB       int
	MoveOverhead time.Duration
	Params       map[string]int
	// Extension, unless nil, is as in search.Options.
	Extension *pruning.Extension `json:"-"`
	// Model replaces the preset's own pruning model. If it is nil, ModelFile may
	// name one, which a match reads once.
	Model     *pruning.Model
	ModelFile string
	// Weights is to the Host's presets what Model is to the others:
	// the content of a model file.
	Weights []byte

	// Command is an outside engine's program, which is started with Args in the
	// folder Dir, and is sent Options in order.
	Command string
	Args    []string
	Dir     string
	Options []KeyValue
	// Git names a revision to build the program from, in place of Command. Built is what came of that.
	Git   revision.Source
	Built revision.Engine
	// Ponder lets an outside engine think on its opponent's time.
	Ponder bool
	// Restart gives an outside engine a new process for every game, so that
	// nothing that it fails to clear can reach the next.
	Restart bool

	// New, unless nil, makes the player, and is called for each job. It gets the settings
	// above, and may pass over any. Such a player plays only on this machine.
	New func(*games.Game, search.Options) (search.Player, error) `json:"-"`
	// Host is what the program adds to the built-in players.
	Host Host `json:"-"`

	// Snapshot sets these: the content of the file Evaluator, and the outside engine.
	evaluation []byte
	build      *builds.Build
}

// Outside reports whether the player is an outside engine.
func (p Settings) Outside() bool { return p.Command != "" || p.FromGit() }

// Label returns the Name, or else one that follows from the other settings.
func (p Settings) Label() string {
	switch {
	case p.Name != "":
		return p.Name
	case p.FromGit():
		return p.Git.Revision
	case p.Outside():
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

// ThreadCount returns the number of threads that the player searches with.
func (p Settings) ThreadCount() int {
	threads := p.Threads
	for _, option := range p.Options {
		if strings.EqualFold(option.Key, "Threads") {
			threads, _ = parseCount(option.Value) // The engine judges the value.
		}
	}
	return max(threads, 1)
}

// OptionIndex returns where Options sets an engine's option, or -1.
func (p Settings) OptionIndex(name string) int {
	return slices.IndexFunc(p.Options, func(s KeyValue) bool { return strings.EqualFold(s.Key, name) })
}

// key is a setting as descriptions, config files and journals write it.
type key struct {
	name string
	// field points into the Settings. Its type decides how a value is read and written.
	field any
}

// keys lists the settings of an outside engine, or else those of a built-in player.
// Either kind also has a name and limits. The comments are copied into docs/reference.md.
func (p *Settings) keys(outside bool) []key {
	if outside {
		return []key{
			{"cmd", &p.Command},      // The program, which no shell reads.
			{"git", &p.Git.Revision}, // In place of cmd, the branch, tag or commit to build.
			{"repo", &p.Git.Repo},    // The folder or URL of its repository, by default the working folder's.
			{"build", &p.Git.Build},  // The shell command that builds it, in place of make, cargo or go.
			{"arg", &p.Args},         // One argument for the program; repeat it for more.
			{"dir", &p.Dir},          // The program's working folder.
			{"ponder", &p.Ponder},    // If on, the engine thinks on its opponent's time.
			{"restart", &p.Restart},  // If on, the engine gets a new process for every game.
		}
	}
	return []key{
		{"preset", &p.Preset},         // The preset to build on; the same as a first word without "=".
		{"model", &p.ModelFile},       // The file of a trained model.
		{"eval", &p.Evaluator},        // The evaluation: network, tables, formula or the path of a trained one.
		{"threads", &p.Threads},       // The number of search threads, by default 1.
		{"hash", &p.HashMB},           // The size of the transposition table in MB, by default 16.
		{"overhead", &p.MoveOverhead}, // The time kept in hand on each move, such as 10ms.
	}
}
