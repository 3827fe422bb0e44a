// Package remote sends players to workers, and tells whether a worker's copy of an outside
// engine is the coordinator's.
package remote

import (
	"context"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
)

// Player is a player as a worker gets it. It holds no path and no command.
type Player struct {
	player.Settings
	// Files holds a blob's hash for each setting that names a file.
	Files map[string]string `json:"files,omitempty"`
	// Engine is the name of an outside engine that the worker has declared, or builds from Revision.
	Engine   string    `json:"engine,omitempty"`
	Revision *Revision `json:"revision,omitempty"`
}

// Send returns the players for a task, to which it adds their files and engines.
// Running holds, by player, the engines that are open.
func Send(
	ctx context.Context, game *games.Game, task *work.Task, players []player.Settings,
	running map[int]*protocol.Engine, o player.OpenOptions,
) (sent []Player, err error) {
	var engines []unsignedEngine
	for i, p := range players {
		s := Player{Files: map[string]string{}}
		if p, err = sendKitModel(p, s.Files, task.Blobs); err != nil {
			return nil, err
		}
		var files map[string][]byte
		if s.Settings, files, err = p.Pack(game); err != nil {
			return nil, err
		}
		for key, data := range files {
			s.Files[key] = task.Blobs.Add(data)
		}
		if p.FromGit() {
			if s.Revision, err = sendRevision(p, task.Blobs); err != nil {
				return nil, err
			}
		}
		if engine := running[i]; engine != nil {
			s.Engine = engineName(p, players)
			engines = append(engines, identify(p, s.Engine, engine))
		}
		sent, task.Timed = append(sent, s), task.Timed || p.Limits.Timed()
	}
	task.Engines, err = signEngines(ctx, game, o, engines, true)
	return sent, err
}

// Worker is what a worker has of its own.
type Worker struct {
	player.OpenOptions
	Host player.Host
	// Engines are snapshots of the only programs that it starts, but for those that Build makes of a commit.
	Engines []player.Settings
	Build   func(ctx context.Context, commit string) (player.Settings, error)
	// Scratch is a folder for the task's files.
	Scratch string
}

// Receive returns a task's players as this worker plays them, and how its copies of their
// engines identify. Tuned names the options that the task's units will set.
func (w Worker) Receive(
	ctx context.Context, game *games.Game, task work.Task, sent []Player, tuned []string,
) (players []player.Settings, signed []work.Engine, err error) {
	var engines []unsignedEngine
	for _, s := range sent {
		var p player.Settings
		if s.Engine == "" {
			files := map[string][]byte{}
			for key, hash := range s.Files {
				files[key] = task.Blobs[hash]
			}
			p, err = s.Unpack(game, files, w.Scratch)
		} else if p, err = w.engineFor(ctx, s, task.Blobs); err == nil {
			var engine unsignedEngine
			if p, engine, err = s.openDeclared(ctx, game, w.OpenOptions, p, tuned); err == nil {
				p, err = s.receiveKitModel(p, task.Blobs, w.Scratch)
			}
			if len(engines) < len(task.Engines) {
				engine.Depth = task.Engines[len(engines)].Depth
			}
			engines = append(engines, engine)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("player %q: %w", s.Name, err)
		}
		p.Host = w.Host
		players = append(players, p)
	}
	signed, err = signEngines(ctx, game, w.OpenOptions, engines, false)
	return players, signed, err
}

func (w Worker) engineFor(ctx context.Context, s Player, blobs work.Blobs) (player.Settings, error) {
	if s.Revision != nil {
		return w.build(ctx, s, blobs)
	}
	return s.declared(w.Engines)
}
