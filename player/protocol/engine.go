// Package protocol runs outside engines as players, over UCI or USI. Its
// subpackage serve is the other end of the pipe.
package protocol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/search"
)

// The protocols, as games.Game.Protocol names them.
const (
	UCI = "uci"
	USI = "usi"
)

// Of returns the protocol that a game is spoken in. A game without one of its
// own borrows UCI.
func Of(game *games.Game) string { return cmp.Or(game.Protocol, UCI) }

// DefaultHandshakeTimeout leaves time to load a large network on a busy machine.
const DefaultHandshakeTimeout = 30 * time.Second

// Config says how to start an engine.
type Config struct {
	// Name is the player's name. It defaults to the name that the engine gives.
	Name string
	// Command is the program, found as LookPath says. No shell reads it.
	Command string
	// Build, unless nil, stands for the program as it was when the run began.
	Build Build
	// Args are the program's arguments.
	Args []string
	// Dir is the working folder. Folder says what it defaults to; relative paths
	// in Args and Options then still start from the caller's.
	Dir string
	// Options are set in order, after the handshake.
	Options []Setting
	// Ponder lets the engine think on its opponent's time, under time limits.
	Ponder bool
	// Log receives every line in either direction, one Write a line. A writer
	// that several engines share must be safe for concurrent use.
	Log io.Writer
	// HandshakeTimeout bounds every exchange other than a move.
	HandshakeTimeout time.Duration
}

func (c Config) timeout() time.Duration { return cmp.Or(c.HandshakeTimeout, DefaultHandshakeTimeout) }

// label is the engine's name before it has given one.
func (c Config) label() string { return cmp.Or(c.Name, filepath.Base(c.Command)) }

// Engine is an outside engine. It is not safe for concurrent use.
//
// A crash, a stall or a cancelled move ends its process. The next NewGame or
// Play starts another, with the same options.
type Engine struct {
	// Untimed promises that no player of this process is on a clock. Short searches then
	// cost less to wait for, in a way that could delay the reading of another's answer.
	Untimed bool

	game   *games.Game
	config Config
	usi    bool
	path   string
	closed bool

	idName   string
	declared []Option
	settings []Setting // what the caller chose, under the declared names
	quirks   quirks
	shiftJIS bool // its declarations were in that encoding

	process  *process // nil after a failure
	unsynced bool     // options were sent since the last readyok
	chess960 bool     // the value of UCI_Chess960 in the process
	strays   bool     // the engine has been seen to answer out of turn

	told map[string]string // the options that TellRules has set in the process

	line      gameLine
	request   []byte
	reply     reply
	heard     *Heard // nil until Listen
	pondering *pondering
	charged   time.Duration // processor time at the last bestmove, or 0
}

var _ search.Player = (*Engine)(nil)

// Start runs an engine, shakes hands with it and sets its options. The context
// bounds the start alone: the engine lives until Close.
func Start(ctx context.Context, game *games.Game, config Config) (*Engine, error) {
	path, err := config.program()
	if err != nil {
		return nil, err
	}
	e := &Engine{game: game, config: config, usi: Of(game) == USI, path: path}
	if err := e.launch(ctx); err != nil {
		return nil, err
	}
	for _, setting := range config.Options {
		if err := e.SetOption(setting.Name, setting.Value); err != nil {
			return nil, errors.Join(err, e.Close())
		}
	}
	if err := e.prepare(ctx); err != nil {
		return nil, err
	}
	return e, nil
}

// Name returns the configured name, or else the engine's own.
func (e *Engine) Name() string { return cmp.Or(e.config.Name, e.idName, e.config.label()) }

// ProcessorTime returns what the engine's present process and its children have
// used, where the system tells.
func (e *Engine) ProcessorTime() (used time.Duration, known bool) {
	if e.process == nil {
		return 0, false
	}
	return cputime.Process(e.process.command.Process.Pid)
}

// Pin keeps the engine's present process and its children on the cores.
func (e *Engine) Pin(cores []int) error {
	if e.process == nil {
		return nil
	}
	return cputime.PinProcess(e.process.command.Process.Pid, cores)
}

// NewGame tells the engine that a game begins, and waits until it is ready.
func (e *Engine) NewGame(ctx context.Context) error {
	e.abandonPondering(ctx)
	e.line.forget()
	e.reply.previous = e.reply.previous[:0]
	if err := e.revive(ctx); err != nil {
		return err
	}
	if !e.usi {
		return e.synchronize(ctx, "ucinewgame\n")
	}
	if err := e.synchronize(ctx, ""); err != nil {
		return err
	}
	return e.tell(ctx, "usinewgame\n")
}

// GameOver stops any pondering, and tells a USI engine that played side how
// the game ended. An engine that fails meanwhile is restarted for the next game.
func (e *Engine) GameOver(result games.Result, side games.Side) {
	ctx := context.Background()
	e.abandonPondering(ctx)
	if !e.usi || e.process == nil {
		return
	}
	word := "draw"
	switch result {
	case games.WinFor(side):
		word = "win"
	case games.WinFor(side.Other()):
		word = "lose"
	}
	_ = e.tell(ctx, "gameover "+word+"\n")
}

// Close asks the engine to quit, and kills it and its children if it lingers.
func (e *Engine) Close() error {
	e.closed = true
	if e.process != nil {
		e.process.quit(e.pondering != nil)
		e.discard()
	}
	return nil
}

// revive starts a process if the last one failed.
func (e *Engine) revive(ctx context.Context) error {
	switch {
	case e.closed:
		return fmt.Errorf("engine %s: %w", e.Name(), os.ErrClosed)
	case ctx.Err() != nil:
		return ctx.Err()
	case e.process == nil:
		return e.launch(ctx)
	}
	return nil
}

// prepare leaves a process that has taken in all of its options.
func (e *Engine) prepare(ctx context.Context) error {
	if err := e.revive(ctx); err != nil || !e.unsynced {
		return err
	}
	return e.synchronize(ctx, "")
}

// discard ends the process and whatever still reads from it.
func (e *Engine) discard() {
	e.process.close()
	if e.pondering != nil {
		<-e.pondering.done
	}
	e.process, e.pondering = nil, nil
}
