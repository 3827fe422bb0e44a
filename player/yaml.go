package player

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/pruning"
)

// YAML returns the player as an entry of a config file's players section, with a
// program, a folder and files that are found from any working folder.
func (p Settings) YAML() *yaml.Node {
	entry := &yaml.Node{Kind: yaml.MappingNode}
	put := func(key string, value *yaml.Node) { entry.Content = append(entry.Content, yamlText(key), value) }
	add := func(key string, value any) {
		if text := fmt.Sprint(value); text != "" {
			put(key, yamlText(text))
		}
	}
	path, err := protocol.LookPath(p.Command, p.Dir)
	if p.Outside() && err == nil && filepath.Base(p.Command) != p.Command {
		p.Command = path
	}
	if p.FromGit() {
		p.Command, p.Git.Revision = "", cmp.Or(p.Git.Commit, p.Git.Revision)
		if p.Git.Repo = revision.Redact(p.Git.Repo); !p.Git.Remote() {
			p.Git.Repo = absoluteIfSet(cmp.Or(p.Git.Repo, "."))
		}
	}
	if p.Model != nil {
		p.Preset = cmp.Or(p.Preset, p.Model.Kind.Preset())
	}
	if p.evaluatorIsFile() {
		p.Evaluator = absoluteIfSet(p.Evaluator)
	}
	p.Preset, p.ModelFile, p.Dir = cmp.Or(p.Preset, pruning.Learned), absoluteIfSet(p.ModelFile), absoluteIfSet(p.Dir)
	for _, k := range p.keys(p.Outside()) {
		list, ok := k.field.(*[]string)
		if !ok {
			add(k.name, k.text())
		} else if len(*list) > 0 {
			items := &yaml.Node{Kind: yaml.SequenceNode}
			for _, item := range *list {
				at := strings.IndexByte(item, '=') + 1
				items.Content = append(items.Content, yamlText(item[:at]+p.fromAnyFolder("", item[at:])))
			}
			put(k.name, items)
		}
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
func (p Settings) fromAnyFolder(option, value string) string {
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
