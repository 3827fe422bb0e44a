package selfplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
)

// tuneConfigVersion is that of the config format that is written.
const tuneConfigVersion = 1

func (t *tuner) writeConfig(players ...PlayerSpec) error {
	modelFile, err := t.savedModel()
	if err != nil {
		return err
	}
	config := struct {
		Version int       `yaml:"version"`
		Game    string    `yaml:"game"`
		Players yaml.Node `yaml:"players"`
	}{tuneConfigVersion, t.match.game.Name, yaml.Node{Kind: yaml.MappingNode}}
	for _, player := range players {
		player.ModelFile = modelFile
		config.Players.Content = append(config.Players.Content, yamlText(player.Name), playerYAML(player))
	}
	return atomicfile.Write(filepath.Join(t.Dir, tuneConfigName), func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "# Tuned by SPSA on %d pairs at %v.\n", t.Pairs, t.match.Players[0].Limits)
		if err != nil {
			return err
		}
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return errors.Join(encoder.Encode(&config), encoder.Close())
	})
}

func (t *tuner) savesModel() bool { return t.Player.Model != nil && t.Player.ModelFile == "" }

// savedModel returns the player's model file, which it writes if there is none.
func (t *tuner) savedModel() (string, error) {
	if !t.savesModel() {
		return t.Player.ModelFile, nil
	}
	data, err := t.Player.Model.MarshalBinary()
	if err != nil {
		return "", fmt.Errorf("save the player's model: %w", err)
	}
	path := filepath.Join(t.Dir, tuneModelName)
	return path, atomicfile.WriteBytes(path, data)
}

// playerYAML returns the player as an entry of the config's players section,
// with a program, a folder and files that are found from any working folder.
func playerYAML(p PlayerSpec) *yaml.Node {
	entry := &yaml.Node{Kind: yaml.MappingNode}
	put := func(key string, value *yaml.Node) { entry.Content = append(entry.Content, yamlText(key), value) }
	add := func(key string, value any) {
		if text := fmt.Sprint(value); text != "" {
			put(key, yamlText(text))
		}
	}
	if p.outside() {
		if path, err := protocol.LookPath(p.Command, p.Dir); err == nil && filepath.Base(p.Command) != p.Command {
			p.Command = path
		}
		add("cmd", p.Command)
		args := &yaml.Node{Kind: yaml.SequenceNode}
		for _, arg := range p.Args {
			at := strings.IndexByte(arg, '=') + 1
			args.Content = append(args.Content, yamlText(arg[:at]+p.fromAnyFolder("", arg[at:])))
		}
		if len(p.Args) > 0 {
			put("arg", args)
		}
		add("dir", absoluteIfSet(p.Dir))
		add("ponder", unlessZero(p.Ponder))
		add("restart", unlessZero(p.Restart))
	} else {
		if p.Model != nil {
			p.Preset = cmp.Or(p.Preset, p.Model.Kind.Preset())
		}
		add("preset", cmp.Or(p.Preset, pruning.Learned))
		add("model", absoluteIfSet(p.ModelFile))
		if p.evaluatorIsFile() {
			p.Evaluator = absoluteIfSet(p.Evaluator)
		}
		add("eval", p.Evaluator)
		add("threads", unlessZero(p.Threads))
		add("hash", unlessZero(p.HashMB))
		add("overhead", unlessZero(p.MoveOverhead))
	}
	for limit := range strings.SplitSeq(p.Limits.String(), ",") {
		key, value, _ := strings.Cut(limit, "=")
		add(key, value)
	}
	for _, option := range p.Options {
		put("option."+option.Key, yamlText(p.fromAnyFolder(option.Key, option.Value)))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		add(name, p.Params[name])
	}
	return entry
}

var pathOption = regexp.MustCompile(`(?i)file|dir|path|folder`)

// fromAnyFolder makes an argument or an option's value absolute, if it names one of
// the caller's files. A bare word is a path only if the option's name says so.
func (p PlayerSpec) fromAnyFolder(option, value string) string {
	_, err := os.Stat(value)
	if err != nil || p.Dir != "" || !strings.ContainsAny(value, `./\`) && !pathOption.MatchString(option) {
		return value
	}
	if os.IsPathSeparator(value[len(value)-1]) {
		return absoluteIfSet(value) + string(filepath.Separator)
	}
	return absoluteIfSet(value)
}

// yamlText returns a node that reads back as text, with quotes unless it is a
// number or needs none.
func yamlText(text string) *yaml.Node {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	}
	node := new(yaml.Node)
	node.SetString(text)
	return node
}

func absoluteIfSet(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		return absolute
	}
	return path
}
