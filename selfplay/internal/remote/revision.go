package remote

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/file/bundle"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/builds"
	"github.com/sentei/sentei/player/revision"
)

// Revision is an engine that a worker builds for itself. It names no repository and no command.
type Revision struct {
	Commit string `json:"commit"`
	// Bench is the count that the build must reproduce, or zero if the engine has no bench.
	Bench uint64 `json:"bench,omitempty"`
	// Data holds the networks and books: by option, the hash of each file by its name.
	Data map[string]map[string]string `json:"data,omitempty"`
}

func sendRevision(p player.Settings, blobs work.Blobs) (*Revision, error) {
	r := &Revision{Commit: p.Built.Commit, Bench: p.Built.Bench, Data: map[string]map[string]string{}}
	for _, option := range p.Options {
		path := p.DataPath(option)
		if path == "" {
			continue
		}
		files, err := bundle.Read(path)
		if errors.Is(err, bundle.ErrTooLarge) || err == nil && len(files) == 0 {
			continue // Each worker is asked for its own.
		} else if err != nil {
			return nil, fmt.Errorf("player %q: %w", p.Label(), err)
		}
		r.Data[option.Key] = map[string]string{}
		for name, data := range files {
			r.Data[option.Key][name] = blobs.Add(data)
		}
	}
	return r, nil
}

// build returns a snapshot, until ctx ends, of the worker's own build with the coordinator's data.
func (w Worker) build(ctx context.Context, s Player, blobs work.Blobs) (p player.Settings, err error) {
	r := s.Revision
	if p, err = w.Build(ctx, r.Commit); err == nil && r.Bench != 0 && p.Built.Bench == 0 {
		// A slow machine has taken the engine for one without a bench.
		p.Built, err = revision.Cache{NeedsBench: true}.Build(ctx, p.Git)
	}
	if err != nil {
		return p, err
	}
	if r.Bench != 0 && p.Built.Bench != r.Bench {
		return p, fmt.Errorf("this worker's build of %s has the bench count %d, and the coordinator's %d",
			revision.Short(r.Commit), p.Built.Bench, r.Bench)
	}
	// Whether the engine is known by its bench is for the coordinator's copy to say.
	p.Built.Bench, p.Options = r.Bench, slices.Clone(p.Options)
	for _, option := range s.Options {
		if r.Data[option.Key] == nil {
			continue
		}
		if option.Value, err = w.receiveData(option.Key, r.Data[option.Key], blobs); err != nil {
			return p, err
		}
		if at := p.OptionIndex(option.Key); at >= 0 {
			p.Options = slices.Delete(p.Options, at, at+1)
		}
		p.Options = append(p.Options, option)
	}
	p, release, err := s.playedBy(p).Snapshot()
	context.AfterFunc(ctx, release)
	return p, err
}

func (w Worker) receiveData(option string, hashes map[string]string, blobs work.Blobs) (path string, err error) {
	if !builds.IsDataOption(option) {
		return "", fmt.Errorf("the option %q is for no network or book, so it takes no file", option)
	}
	files := bundle.Bundle{}
	for name, hash := range hashes {
		files[name] = blobs[hash]
	}
	dir, err := os.MkdirTemp(w.Scratch, "")
	if err != nil {
		return "", err
	}
	return files.Write(dir)
}

// identifyRevision leaves out the program and its id name, which differ between compilers and processors.
// Words are its arguments and text options, other than paths.
func identifyRevision(p player.Settings, name string, words []string) work.Engine {
	var named []string
	for _, file := range p.Build().Files() {
		if file.Label == "option."+file.Option && p.OptionIndex(file.Option) >= 0 {
			named = append(named, fmt.Sprintf(", %s %.23s", strings.ToLower(file.Option), file.Hash))
		}
	}
	slices.Sort(named)
	identity := strings.Join(append([]string{"commit", p.Built.Commit}, words...), " ") + strings.Join(named, "")
	return work.Engine{Name: name, Identity: identity, Content: p.Built.Commit, Built: true}
}
