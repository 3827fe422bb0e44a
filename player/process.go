package player

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// On a busy machine an outside engine waits for the system to wake it, and then to
// wake the referee, while its clock runs. A player inside the referee's process
// does not. So against such an engine, it gets a process of its own.

// ServeFlag is the argument, followed by a game's name and Settings in JSON, with
// which a program runs itself as that player's engine.
const ServeFlag = "--serve-player"

// NeedsProcess reports whether, among these players, p should be opened by OpenProcess.
func (p Settings) NeedsProcess(players []Settings) bool {
	return p.Host.ServesPlayers && !p.Outside() && p.New == nil && p.Extension == nil && p.Limits.Timed() &&
		slices.ContainsFunc(players, func(other Settings) bool { return other.Outside() && other.Limits.Timed() })
}

// Process is a built-in player in a process of its own.
type Process struct {
	*protocol.Engine
	warnings []string
}

// Warnings returns those that the player has in this process.
func (p Process) Warnings() []string { return p.warnings }

// OpenProcess starts a built-in player as a Process.
func (p Settings) OpenProcess(ctx context.Context, game *games.Game, o OpenOptions) (search.Player, error) {
	// Here a mistake in the player has a better message than a crash would.
	small := p
	small.HashMB = 1
	trial, err := small.openBuiltIn(game)
	if err != nil {
		return nil, err
	}
	defer func() { _ = trial.Close() }()
	var player Process
	if warner, ok := trial.(interface{ Warnings() []string }); ok {
		player.warnings = warner.Warnings()
	}

	// The process has read its files by the end of the handshake.
	scratch, err := os.MkdirTemp("", "sentei-player-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	description, err := p.describeIn(scratch, game)
	if err != nil {
		return nil, err
	}
	overhead := protocol.OverheadOption(protocol.Of(game) == protocol.USI)
	config := protocol.Config{
		Name: p.Label(), Args: []string{ServeFlag, game.Name, string(description)}, Dir: ".",
		Options:          []protocol.Setting{{Name: overhead, Value: fmt.Sprint(p.MoveOverhead.Milliseconds())}},
		HandshakeTimeout: o.HandshakeTimeout,
	}
	if p.Threads > 1 {
		config.Options = append(config.Options, protocol.Setting{Name: "Threads", Value: strconv.Itoa(p.Threads)})
	}
	if config.Command, err = ownProgram(); err != nil {
		return nil, err
	}
	if player.Engine, err = protocol.Start(ctx, game, config); err != nil {
		return nil, err
	}
	return player, nil
}

// describeIn returns the player in JSON, with copies of its files in a folder.
func (p Settings) describeIn(folder string, game *games.Game) ([]byte, error) {
	packed, files, err := p.Pack(game)
	if err != nil {
		return nil, err
	}
	if p, err = packed.Unpack(game, files, folder); err != nil {
		return nil, err
	}
	return json.Marshal(p)
}

// ownProgram is on Linux the build that runs, even once its file has been replaced.
// Elsewhere a replaced file is an error.
func ownProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return path, checkOwnProgram(path)
}

// checkOwnProgram compares a file with this program as it was when first hashed.
func checkOwnProgram(path string) error {
	before, err := journal.HashProgram()
	if err != nil {
		return err
	}
	if now, err := journal.HashFile(path); err != nil || now != before {
		return fmt.Errorf("%s has changed since the run began, so the run stops; undo that to go on", path)
	}
	return nil
}
