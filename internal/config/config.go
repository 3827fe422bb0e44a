// Package config fills in a command's flags from SENTEI_* variables and a YAML
// file. The keys are the flags' own names, so a command declares nothing here.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/plaintext"
	"github.com/sentei/sentei/internal/suggest"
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
	// values is keyed by the path to a flag, such as "bench.perft.depth".
	values map[string]value
	// nodes counts the keys and values that have been read.
	nodes int
}

// value is what the file gives for a flag: one text, or any number for a list.
type value struct {
	texts []string
	line  int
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
	var failed *fs.PathError
	if errors.As(err, &failed) {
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
	f := &File{path: path, values: map[string]value{}, Players: map[string]Player{}}
	top, err := f.decode(text)
	if err != nil {
		return nil, err
	}
	entries, err := f.entries(top, "the file")
	if err != nil {
		return nil, err
	}
	if err := f.readTop(entries, model); err != nil {
		if foreign(entries, model) {
			return nil, fmt.Errorf("%w (%w)", err, ErrForeign)
		}
		return nil, err
	}
	return f, nil
}

func (f *File) readTop(entries []entry, model *cobra.Command) error {
	// A newer file's keys may be unknown, so its version is the fault to report.
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == "version" }); i >= 0 {
		if err := f.checkVersion(entries[i]); err != nil {
			return err
		}
	}
	return f.readSection(entries, model)
}

// foreign reports whether several keys, and most, are out of place, and one of
// them is known in no section. Other programs share words such as "token" with us.
func foreign(entries []entry, model *cobra.Command) bool {
	var known []string
	walk(model, func(cmd *cobra.Command) { known = append(known, keysOf(cmd)...) })
	atTop, misplaced, unknown := keysOf(model), 0, false
	for _, e := range entries {
		if !slices.Contains(atTop, e.key) {
			misplaced++
		}
		unknown = unknown || !slices.Contains(known, e.key)
	}
	return unknown && misplaced > 1 && 2*misplaced > len(entries)
}

func (f *File) checkVersion(e entry) error {
	switch version, err := strconv.Atoi(e.node.Value); {
	case err != nil || version < 1:
		return f.errorf(e.line, "version %q: want the version of the format, which is %d", e.node.Value, Version)
	case version > Version:
		return f.errorf(e.line, "the file is of version %d, and this program reads up to %d; upgrade it", version, Version)
	}
	return nil
}

func (f *File) readSection(entries []entry, cmd *cobra.Command) error {
	for _, e := range entries {
		var err error
		sub := slices.IndexFunc(sections(cmd), func(sub *cobra.Command) bool { return sub.Name() == e.key })
		switch {
		case !slices.Contains(keysOf(cmd), e.key):
			err = f.errorf(e.line, "unknown key %q%s", keyPath(cmd, e.key), hint(cmd, e.key))
		case !cmd.HasParent() && e.key == "version":
		case !cmd.HasParent() && e.key == "players":
			err = f.readPlayers(e.node)
		case sub >= 0:
			var inner []entry
			if inner, err = f.entries(e.node, keyPath(cmd, e.key)); err == nil {
				err = f.readSection(inner, sections(cmd)[sub])
			}
		default:
			err = f.readValue(e, cmd)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *File) readValue(e entry, cmd *cobra.Command) error {
	flag, key := cmd.Flag(e.key), keyPath(cmd, e.key)
	if isNull(e.node) {
		return nil
	}
	texts, ok := scalars(e.node)
	if !ok || e.node.Kind == yaml.SequenceNode && !isList(flag) {
		return f.errorf(e.line, "%s takes a plain value, not %s", key, describe(e.node))
	}
	for _, text := range texts {
		if isDefault(flag, []string{text}) {
			continue
		}
		if err := flag.Value.Set(text); err != nil {
			return f.errorf(e.line, "%s %q: %w", key, text, err)
		}
	}
	f.values[key] = value{texts, e.line}
	return nil
}

func (f *File) at(line int) string { return fmt.Sprintf("%s: line %d", f.path, line) }

func (f *File) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.at(line), fmt.Errorf(format, args...))
}

// sections returns the subcommands that can be configured.
func sections(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(sub *cobra.Command) bool {
		return sub.Hidden || sub.Name() == "help" || sub.Name() == "completion"
	})
}

// keysOf returns what may stand in a command's section.
func keysOf(cmd *cobra.Command) []string {
	var keys []string
	add := func(flag *pflag.Flag) {
		// The top level also serves commands that declare a flag of the same name.
		if configurable(flag) || !cmd.HasParent() && has(flag, Shadowed) {
			keys = append(keys, flag.Name)
		}
	}
	cmd.LocalFlags().VisitAll(add)
	cmd.InheritedFlags().VisitAll(add)
	for _, sub := range sections(cmd) {
		keys = append(keys, sub.Name())
	}
	if !cmd.HasParent() {
		keys = append(keys, "version", "players")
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

// hint says where a misplaced key belongs, or which key a mistyped one is near.
func hint(cmd *cobra.Command, key string) string {
	var homes []string
	walk(cmd.Root(), func(home *cobra.Command) {
		if home.HasParent() && home.LocalFlags().Lookup(key) != nil && slices.Contains(keysOf(home), key) {
			homes = append(homes, keyPath(home.Parent(), home.Name()))
		}
	})
	first, _, dotted := strings.Cut(key, ".")
	switch {
	case len(homes) > 0:
		return "; it belongs, indented, in the section " + strings.Join(homes, " or ")
	case cmd.HasParent() && slices.Contains(keysOf(cmd.Root()), key):
		return "; it belongs at the top level, if anywhere"
	case dotted && slices.Contains(keysOf(cmd), first):
		return fmt.Sprintf("; write %q on a line of its own, and indent its keys below", first+":")
	}
	return suggest.Hint(key, keysOf(cmd))
}

func walk(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range sections(cmd) {
		walk(sub, visit)
	}
}
