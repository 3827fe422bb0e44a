package config

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/suggest"
)

// Prefix starts the names of the environment variables.
const Prefix = "SENTEI_"

// The places that a value may come from, in rising precedence.
const (
	fromFile = iota + 1
	fromVariable
	fromFlag
)

// choice is the value that wins for a flag.
type choice struct {
	flag   *pflag.Flag
	texts  []string
	layer  int
	origin string
}

// Apply sets the flags of cmd that the command line left alone: from a variable,
// or else from the file. A value that is the default leaves its flag unchanged.
// Apply returns, by flag, where each value that it set came from.
func (f *File) Apply(cmd *cobra.Command) (origins map[string]string, err error) {
	choices, err := f.choose(cmd)
	if err != nil {
		return nil, err
	}
	groupLayer := 0
	for _, c := range choices {
		if has(c.flag, Grouped) {
			groupLayer = max(groupLayer, c.layer)
		}
	}
	origins = map[string]string{}
	for _, c := range choices {
		if c.layer == fromFlag || has(c.flag, Grouped) && c.layer < groupLayer || isDefault(c.flag, c.texts) {
			continue
		}
		for _, text := range c.texts {
			if err := c.flag.Value.Set(text); err != nil {
				return nil, fmt.Errorf("%s: %s %q: %w", c.origin, c.flag.Name, text, err)
			}
		}
		c.flag.Changed = true
		origins[c.flag.Name] = c.origin
	}
	return origins, nil
}

func (f *File) choose(cmd *cobra.Command) ([]choice, error) {
	var flags []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, flag) })
	flags = slices.DeleteFunc(flags, func(flag *pflag.Flag) bool { return !configurable(flag) })

	layers := viper.New()
	inFile := map[string]any{}
	for _, flag := range flags {
		keys := keysFor(cmd, flag)
		for _, key := range slices.Backward(keys) {
			if v, ok := f.values[key]; ok {
				inFile[flag.Name] = choice{flag, v.texts, fromFile, f.at(v.line)}
			}
		}
		layers.MustBindEnv(append([]string{flag.Name}, variables(keys)...)...)
		if flag.Changed {
			layers.Set(flag.Name, choice{flag: flag, layer: fromFlag})
		}
	}
	if err := layers.MergeConfigMap(inFile); err != nil {
		return nil, err
	}

	var choices []choice
	for _, flag := range flags {
		switch winner := layers.Get(flag.Name).(type) {
		case choice:
			choices = append(choices, winner)
		case string:
			names := variables(keysFor(cmd, flag))
			c := choice{flag, []string{winner}, fromVariable, names[slices.IndexFunc(names, isSet)]}
			if isList(flag) && strings.HasPrefix(winner, "[") && yaml.Unmarshal([]byte(winner), &c.texts) != nil {
				return nil, fmt.Errorf("%s: want one value, or a list such as [a, b]", c.origin)
			}
			choices = append(choices, c)
		}
	}
	return choices, nil
}

// keysFor returns the keys that may set a command's flag, the nearest first.
func keysFor(cmd *cobra.Command, flag *pflag.Flag) []string {
	keys := []string{keyPath(cmd, flag.Name)}
	for outer := cmd.Parent(); outer != nil; outer = outer.Parent() {
		if outer.PersistentFlags().Lookup(flag.Name) != nil || outer.InheritedFlags().Lookup(flag.Name) == flag {
			keys = append(keys, keyPath(outer, flag.Name))
		}
	}
	return keys
}

func variables(keys []string) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = Prefix + strings.ToUpper(strings.NewReplacer(".", "_", "-", "_").Replace(key))
	}
	return names
}

func isSet(variable string) bool { return os.Getenv(variable) != "" }

// StrayVariables returns a message for each SENTEI_* variable that sets nothing
// under root, other than those also known.
func StrayVariables(root *cobra.Command, also ...string) []string {
	known := slices.Clone(also)
	walk(root, func(cmd *cobra.Command) {
		for _, key := range keysOf(cmd) {
			if cmd.Flag(key) != nil {
				known = append(known, variables([]string{keyPath(cmd, key)})...)
			}
		}
	})
	for i := range known {
		known[i] = strings.TrimPrefix(known[i], Prefix)
	}
	var messages []string
	for _, entry := range os.Environ() {
		variable, value, _ := strings.Cut(entry, "=")
		name, ours := strings.CutPrefix(variable, Prefix)
		if !ours || value == "" || slices.Contains(known, name) {
			continue
		}
		near := strings.Replace(suggest.Hint(name, known), `"`, `"`+Prefix, 1)
		if i := slices.IndexFunc(known, func(k string) bool { return strings.HasSuffix(k, "_"+name) }); i >= 0 {
			near = fmt.Sprintf("; a command's own flag needs the command's name, as in %s%s", Prefix, known[i])
		}
		messages = append(messages, fmt.Sprintf("the variable %s sets nothing%s", variable, near))
	}
	slices.Sort(messages)
	return messages
}
