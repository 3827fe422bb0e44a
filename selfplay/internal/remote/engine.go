package remote

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
)

// engineName is what workers must declare an outside engine as: its program's
// name, or the player's if that is built from git, or another program or other arguments share that.
func engineName(p player.Settings, all []player.Settings) string {
	program := player.Settings{Command: p.Command}.Label()
	if p.FromGit() || slices.ContainsFunc(all, func(other player.Settings) bool {
		same := other.Command == p.Command && other.Dir == p.Dir && slices.Equal(other.Args, p.Args)
		return other.Outside() && !same &&
			(player.Settings{Command: other.Command}.Label() == program || other.Label() == program)
	}) {
		return p.Label()
	}
	return program
}

// unsignedEngine is what is known of an engine before its signature.
type unsignedEngine struct {
	work.Engine
	// settings has only the options that differ between machines.
	settings player.Settings
}

// identify describes a snapshot, whose engine workers declare under a name.
func identify(p player.Settings, name string, engine *protocol.Engine) unsignedEngine {
	p.Ponder, p.Options = false, slices.DeleteFunc(slices.Clone(p.Options), func(s player.KeyValue) bool {
		option, err := engine.Option(s.Key)
		return err != nil || !mayBePath(option)
	})
	// Paths differ between machines, so only what lies at them counts.
	isPath := func(text string) bool { return strings.ContainsAny(text, `./\`) && !isNumber(text) }
	var named, content []string
	args := slices.Clone(p.Args)
	values := map[string]string{}
	for _, option := range p.Options {
		values[strings.ToLower(option.Key)] = option.Value
	}
	for _, file := range p.Build().Files() {
		switch key := strings.ToLower(file.Option); {
		case file.Arg > 0:
			args[file.Arg-1] = file.Hash
		case key == "":
			content = append(content, file.Hash)
		case p.OptionIndex(key) >= 0:
			named = append(named, fmt.Sprintf(", %s %.23s", key, file.Hash))
			delete(values, key)
		}
	}
	var texts []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if value := values[key]; value != "" && !isPath(value) {
			texts = append(texts, key+"="+value)
		}
	}
	content = append(content, texts...)
	slices.Sort(named)
	slices.Sort(content)
	if args = slices.DeleteFunc(args, isPath); p.FromGit() {
		return unsignedEngine{identifyRevision(p, name, slices.Concat(args, texts)), p}
	}
	return unsignedEngine{work.Engine{
		Name: name, Identity: engine.Identity() + strings.Join(slices.Compact(named), ""),
		Content: journal.Hash(fmt.Appendf(nil, "%s %q %q", p.Build().Hash(), args, content)),
	}, p}
}

// mayBePath is false for a text option that holds a number, as engines declare
// fractions.
func mayBePath(option protocol.Option) bool { return option.IsText() && !isNumber(option.Default) }

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// declared returns the worker's own engine, with no options but the worker's.
func (s Player) declared(engines []player.Settings) (player.Settings, error) {
	at := slices.IndexFunc(engines, func(p player.Settings) bool { return p.Outside() && p.Label() == s.Engine })
	if at < 0 {
		return player.Settings{}, fmt.Errorf("this worker has no engine %q; declare it with --engine %[1]s=PROGRAM",
			s.Engine)
	}
	return s.playedBy(engines[at]), nil
}

// playedBy gives one of the worker's engines the settings that can do it no harm.
func (s Player) playedBy(p player.Settings) player.Settings {
	p.Name, p.Limits, p.Ponder, p.Restart = s.Name, s.Limits, s.Ponder, s.Restart
	return p
}

// openDeclared starts a declared engine once, and returns it with the coordinator's options.
func (s Player) openDeclared(
	ctx context.Context, game *games.Game, o player.OpenOptions, own player.Settings, tuned []string,
) (player.Settings, unsignedEngine, error) {
	opened, err := own.OpenWith(ctx, game, o)
	if err != nil {
		return own, unsignedEngine{}, err
	}
	defer func() { _ = opened.Close() }()
	engine := opened.(*protocol.Engine)
	p, err := s.withOptions(own, engine, tuned)
	return p, identify(p, s.Engine, engine), err
}

// withOptions adds the coordinator's options to a declared engine. An option that
// may be a path gets only the worker's own value.
func (s Player) withOptions(own player.Settings, engine *protocol.Engine, tuned []string) (player.Settings, error) {
	p := own
	flag, form := "--engine", "name="+s.Engine+",cmd=PROGRAM"
	if s.Revision != nil {
		flag, form = "--repo", "REPOSITORY"
	}
	for _, setting := range own.Options {
		if option, err := engine.Option(setting.Key); err != nil || !mayBePath(option) {
			return p, fmt.Errorf("%s may set only options of %s that hold text; the coordinator sets %s",
				flag, s.Engine, setting.Key)
		}
	}
	for _, name := range tuned {
		if option, err := engine.Option(name); err != nil || mayBePath(option) {
			return p, fmt.Errorf("this worker's %s has no number %q to tune", s.Engine, name)
		}
	}
	p.Options = slices.Clone(p.Options)
	for _, setting := range s.Options {
		switch option, err := engine.Option(setting.Key); {
		case err != nil:
			return p, err
		case !option.IsText() || setting.Value == "" || !mayBePath(option) && isNumber(setting.Value):
			p.Options = append(p.Options, setting)
		case own.OptionIndex(setting.Key) < 0:
			return p, fmt.Errorf("the option %s may name a file, so its value must be this worker's own: "+
				"%s '%s,option.%s=VALUE'", option.Name, flag, form, option.Name)
		}
	}
	return p, nil
}
