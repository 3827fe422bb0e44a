// Package config fills in a command's flags from SENTEI_* variables and a YAML
// file. The keys are the flags' own names, so a command declares nothing here.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/file/plaintext"
)

// Version is the version of the file's format, which its key "version" may state.
const Version = 1

const largestFile = 4 << 20

// ErrForeign is in the error for a file whose keys are mostly unknown.
var ErrForeign = errors.New("it looks like another program's file")

// File is a checked config file. The zero value sets nothing.
type File struct {
	// Players holds the presets, with their settings in the file's order.
	Players map[string]Player

	path string
	// keys and values go by the path to a flag, such as "bench.perft.depth".
	keys   map[string]*pflag.Flag
	values map[string]*value
	// nodes counts the keys and values that have been read.
	nodes int
}

// value is what is given for a flag: one text, or any number for a list.
type value struct {
	texts  []string
	origin string
}

func (v *value) set(flag *pflag.Flag, key string) error {
	for _, text := range v.texts {
		if err := flag.Value.Set(text); err != nil {
			return fmt.Errorf("%s: %s %q: %w", v.origin, key, text, err)
		}
	}
	return nil
}

// Load reads a file and checks all of it against the commands under model. It
// tries the values on model's flags, so that tree must not be the one that runs.
func Load(path string, model *cobra.Command) (*File, error) {
	file, err := os.Open(path)
	var data []byte
	if err == nil {
		defer func() { _ = file.Close() }()
		data, err = io.ReadAll(io.LimitReader(plaintext.NewReader(file, nil), largestFile+1))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if len(data) > largestFile {
		err = errors.New("it is too large for a config file")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parse(path, string(data), model)
}

func parse(path, text string, model *cobra.Command) (*File, error) {
	f := &File{path: path, keys: allKeys(model), values: map[string]*value{}, Players: map[string]Player{}}
	top, err := f.decode(text)
	if err != nil {
		return nil, err
	}
	if err = f.readSection(top, ""); err != nil && f.foreign(top) {
		err = fmt.Errorf("%w (%w)", err, ErrForeign)
	}
	return f, err
}

// foreign reports whether several keys, and most, are out of place, and one of
// them is known in no section. Other programs share words such as "token" with us.
func (f *File) foreign(top *yaml.Node) bool {
	entries, _ := f.entries(top, "")
	misplaced, unknown := 0, false
	for _, e := range entries {
		if _, ok := f.keys[e.key]; !ok {
			misplaced, unknown = misplaced+1, unknown || f.homes(e.key) == nil
		}
	}
	return unknown && misplaced > 1 && 2*misplaced > len(entries)
}

// readSection takes the start of the section's keys, such as "bench.perft.".
func (f *File) readSection(node *yaml.Node, prefix string) error {
	entries, err := f.entries(node, cmp.Or(strings.TrimSuffix(prefix, "."), "the file"))
	// A newer file's keys may be unknown, so its version is the fault to report.
	if i := slices.IndexFunc(entries, func(e entry) bool { return prefix+e.key == "version" }); i >= 0 {
		if version, _ := strconv.Atoi(entries[i].node.Value); version != Version {
			return f.errorf(entries[i].line, "the file is of version %s, and this program reads version %d",
				entries[i].node.Value, Version)
		}
	}
	for _, e := range entries {
		key := prefix + e.key
		texts, plain := scalars(e.node)
		switch flag, known := f.keys[key]; {
		case !known || strings.Contains(e.key, "."):
			err = f.errorf(e.line, "unknown key %q%s", key, f.hint(prefix, e.key))
		case key == "version" || isNull(e.node):
		case key == "players":
			err = f.readPlayers(e.node)
		case flag == nil:
			err = f.readSection(e.node, key+".")
		case !plain || e.node.Kind == yaml.SequenceNode && !isList(flag):
			err = f.errorf(e.line, "%s takes a plain value, not %s", key, describe(e.node))
		default:
			if f.values[key] = (&value{texts, f.at(e.line)}); !isDefault(flag, texts) {
				err = f.values[key].set(flag, key)
			}
		}
		if err != nil {
			break
		}
	}
	return err
}

func (f *File) at(line int) string { return fmt.Sprintf("%s: line %d", f.path, line) }

func (f *File) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.at(line), fmt.Errorf(format, args...))
}

// Sections returns the subcommands that can be configured.
func Sections(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(sub *cobra.Command) bool {
		return sub.Hidden || sub.Name() == "help" || sub.Name() == "completion"
	})
}

// allKeys returns every key that a file may hold under root, with its flag if it has one.
func allKeys(root *cobra.Command) map[string]*pflag.Flag {
	keys := map[string]*pflag.Flag{"version": nil, "players": nil}
	// The top level also serves the commands that declare a shadowed flag anew.
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) {
		if has(flag, Shadowed) {
			keys[flag.Name] = flag
		}
	})
	for open := []*cobra.Command{root}; len(open) > 0; open = open[1:] {
		for _, flag := range append(Flags(open[0].LocalFlags()), Flags(open[0].InheritedFlags())...) {
			keys[keyPath(open[0], flag.Name)] = flag
		}
		for _, sub := range Sections(open[0]) {
			keys[keyPath(open[0], sub.Name())], open = nil, append(open, sub)
		}
	}
	return keys
}

// keyPath returns such as "bench.perft.depth".
func keyPath(cmd *cobra.Command, key string) string {
	for ; cmd.HasParent(); cmd = cmd.Parent() {
		key = cmd.Name() + "." + key
	}
	return key
}

// homes returns the sections that have a key of that name.
func (f *File) homes(name string) (homes []string) {
	for key := range f.keys {
		if home, ok := strings.CutSuffix(key, "."+name); ok {
			homes = append(homes, home)
		}
	}
	slices.Sort(homes)
	return homes
}

// hint says where a misplaced key belongs, or which key a mistyped one is near.
func (f *File) hint(prefix, name string) string {
	var siblings []string
	for _, key := range slices.Sorted(maps.Keys(f.keys)) {
		if sibling, ok := strings.CutPrefix(key, prefix); ok && !strings.Contains(sibling, ".") {
			siblings = append(siblings, sibling)
		}
	}
	first, _, dotted := strings.Cut(name, ".")
	switch _, atTop := f.keys[name]; {
	case dotted && slices.Contains(siblings, first):
		return fmt.Sprintf("; write %q on a line of its own, and indent its keys below", first+":")
	case f.homes(name) != nil:
		return "; it belongs, indented, in the section " + strings.Join(f.homes(name), " or ")
	case atTop:
		return "; it belongs at the top level, if anywhere"
	}
	return suggest.Hint(name, siblings)
}
