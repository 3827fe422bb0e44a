package selfplay

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// On a busy machine an outside engine waits for the system to wake it, and then to
// wake the referee, while its clock runs. A player inside the referee's process
// does not. So against such an engine, it gets a process of its own.

// apartPlayer is a built-in player in a process of its own.
type apartPlayer struct {
	*protocol.Engine
	warnings []string
}

// Warnings returns those that the player has in this process.
func (p apartPlayer) Warnings() []string { return p.warnings }

// playsApart reports whether the player is a built-in one that needs a process.
func (m *match) playsApart(p PlayerSpec) bool {
	return m.canRunSelf && !p.outside() && p.Extension == nil && p.Limits.timed() &&
		slices.ContainsFunc(m.Players, func(other PlayerSpec) bool { return other.outside() && other.Limits.timed() })
}

func (p PlayerSpec) openApart(ctx context.Context, game *games.Game, o MatchOptions) (search.Player, error) {
	// Here a mistake in the player has a better message than a crash would.
	small := p
	small.HashMB = 1
	trial, err := small.openBuiltIn(game)
	if err != nil {
		return nil, err
	}
	defer func() { _ = trial.Close() }()
	var player apartPlayer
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
		Name: p.name(), Args: []string{protocol.ServePlayer, game.Name, string(description)}, Dir: ".",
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
func (p PlayerSpec) describeIn(folder string, game *games.Game) ([]byte, error) {
	blobs := work.Blobs{}
	shipped, err := p.ship(game, blobs)
	if err != nil {
		return nil, err
	}
	if p, err = shipped.builtIn(game, blobs, folder); err != nil {
		return nil, err
	}
	return json.Marshal(p)
}

// ownProgram is on Linux the build that runs, even once its file has been replaced.
func ownProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}
