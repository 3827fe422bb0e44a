package selfplay

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/protocol"
)

// engineName is what workers must declare an outside engine as: its program's
// name, or the player's if another program or other arguments share that.
func engineName(p PlayerSpec, all []PlayerSpec) string {
	program := PlayerSpec{Command: p.Command}.name()
	if slices.ContainsFunc(all, func(other PlayerSpec) bool {
		same := other.Command == p.Command && other.Dir == p.Dir && slices.Equal(other.Args, p.Args)
		return other.outside() && !same && (PlayerSpec{Command: other.Command}.name() == program || other.name() == program)
	}) {
		return p.name()
	}
	return program
}

// engineIdentity adds the files that the options name to what the engine says
// of itself. The program's own hash would differ from system to system.
func (p PlayerSpec) engineIdentity(engine *protocol.Engine) string {
	var files []string
	for _, option := range p.Options {
		if declared, err := engine.Option(option.Key); err == nil && mayBePath(declared) && namesData(option.Key) {
			if hash := p.hashIfFile(option.Value); hash != "" {
				files = append(files, fmt.Sprintf(", %s %.23s", declared.Name, hash))
			}
		}
	}
	slices.Sort(files)
	return engine.Identity() + strings.Join(files, "")
}

// mayBePath is false for a text option that holds a number, as engines declare
// fractions.
func mayBePath(option protocol.Option) bool { return option.IsText() && !isNumber(option.Default) }

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// outside returns the declared engine with the coordinator's options, and how it
// identifies. An option that may be a path gets only the worker's own value.
func (s shippedPlayer) outside(ctx context.Context, game *games.Game, o MatchOptions, tuned []string, declared []PlayerSpec) (PlayerSpec, string, error) {
	at := slices.IndexFunc(declared, func(p PlayerSpec) bool { return p.outside() && p.name() == s.Engine })
	if at < 0 {
		return PlayerSpec{}, "", fmt.Errorf("this worker has no engine %q; declare it with --engine %s=PROGRAM", s.Engine, s.Engine)
	}
	own := declared[at]
	p := PlayerSpec{Name: s.Name, Limits: s.Limits, Command: own.Command, Args: own.Args, Dir: own.Dir, Options: own.Options, Ponder: s.Ponder, Restart: s.Restart}
	player, err := p.open(ctx, game, o)
	if err != nil {
		return p, "", err
	}
	defer func() { _ = player.Close() }()
	engine := player.(*protocol.Engine)
	for _, setting := range own.Options {
		if option, err := engine.Option(setting.Key); err != nil || !mayBePath(option) {
			return p, "", fmt.Errorf("--engine %s may set only options that hold text; the coordinator sets %s", s.Engine, setting.Key)
		}
	}
	for _, name := range tuned {
		if option, err := engine.Option(name); err != nil || mayBePath(option) {
			return p, "", fmt.Errorf("this worker's %s has no number %q to tune", s.Engine, name)
		}
	}
	p.Options = slices.Clone(p.Options)
	for _, setting := range s.Options {
		switch option, err := engine.Option(setting.Key); {
		case err != nil:
			return p, "", err
		case !option.IsText() || setting.Value == "" || !mayBePath(option) && isNumber(setting.Value):
			p.Options = append(p.Options, setting)
		case optionIndex(own, setting.Key) < 0:
			return p, "", fmt.Errorf("the option %s may name a file, so its value must be this worker's own: --engine 'name=%s,cmd=PROGRAM,option.%s=VALUE'",
				option.Name, s.Engine, option.Name)
		}
	}
	return p, p.engineIdentity(engine), nil
}
