package selfplay

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
)

// shippedPlayer is a player as a worker gets it. It holds no path and no command.
type shippedPlayer struct {
	Name   string `json:"name"`
	Limits Limits `json:"limits"`

	Preset       string         `json:"preset,omitempty"`
	Evaluator    string         `json:"eval,omitempty"`
	Threads      int            `json:"threads,omitempty"`
	HashMB       int            `json:"hash,omitempty"`
	MoveOverhead time.Duration  `json:"overhead,omitempty"`
	Params       map[string]int `json:"params,omitempty"`
	// Files holds a blob's hash for each setting that names a file.
	Files map[string]string `json:"files,omitempty"`

	// Engine is the name of an outside engine that the worker has declared.
	Engine  string    `json:"engine,omitempty"`
	Options []Setting `json:"options,omitempty"`
	Ponder  bool      `json:"ponder,omitempty"`
	Restart bool      `json:"restart,omitempty"`
}

// fileSettings returns, by key, the fields of a built-in player that may hold a
// path. A new kind of file needs only its line here.
func (p *PlayerSpec) fileSettings() map[string]*string {
	return map[string]*string{"model": &p.ModelFile, "eval": &p.Evaluator}
}

// ship adds the player's files to blobs. It leaves Engine to the caller.
func (p PlayerSpec) ship(game *games.Game, blobs work.Blobs) (shippedPlayer, error) {
	if p.Extension != nil {
		return shippedPlayer{}, fmt.Errorf("player %q has an extension, and code cannot be sent to workers", p.name())
	}
	s := shippedPlayer{
		Name: p.name(), Limits: p.Limits, Preset: p.Preset, Threads: p.Threads, HashMB: p.HashMB,
		MoveOverhead: p.MoveOverhead, Params: p.Params, Files: map[string]string{},
		Options: p.Options, Ponder: p.Ponder, Restart: p.Restart,
	}
	if hasEvaluator(game, p.Evaluator) {
		s.Evaluator, p.Evaluator = p.Evaluator, ""
	}
	for key, path := range p.fileSettings() {
		var data []byte
		var err error
		switch {
		case key == "model" && p.Model != nil:
			data, err = p.Model.MarshalBinary()
		case key == "model" && p.Weights != nil:
			data = p.Weights
		case key == "eval" && p.evaluation != nil:
			data = p.evaluation
		case *path != "":
			data, err = os.ReadFile(*path)
		default:
			continue
		}
		if err != nil {
			return s, fmt.Errorf("player %q: %s: %w", s.Name, key, err)
		}
		s.Files[key] = blobs.Add(data)
	}
	return s, nil
}

// builtIn returns the player, with its files written to a new folder in scratch.
func (s shippedPlayer) builtIn(game *games.Game, blobs work.Blobs, scratch string) (PlayerSpec, error) {
	p := PlayerSpec{
		Name: s.Name, Limits: s.Limits, Preset: s.Preset, Evaluator: s.Evaluator,
		Threads: s.Threads, HashMB: s.HashMB, MoveOverhead: s.MoveOverhead, Params: s.Params,
	}
	if !hasEvaluator(game, s.Evaluator) {
		return p, fmt.Errorf("%s has no built-in evaluator %q", game.Name, s.Evaluator)
	}
	dir, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return p, err
	}
	for key, hash := range s.Files {
		path, data := p.fileSettings()[key], blobs[hash]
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

// scaled returns the limits for a machine that needs scale times as long.
func (l Limits) scaled(scale float64) Limits {
	for _, span := range []*time.Duration{&l.MoveTime, &l.Time, &l.Increment, &l.Byoyomi} {
		if *span > 0 {
			*span = cmp.Or(time.Duration(min(float64(*span)*scale, float64(longestTime))), 1)
		}
	}
	return l
}
