package config

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/config/suggest"
)

// Prefix starts the names of the environment variables.
const Prefix = "SENTEI_"

// Apply sets the flags of cmd that the command line left alone: from a variable,
// or else from the file. A value that is the default leaves its flag unchanged.
// Apply returns, by flag, where each value that it set came from.
func (f *File) Apply(cmd *cobra.Command) (origins map[string]string, err error) {
	flags, settings := Flags(cmd.Flags()), viper.New()
	for _, flag := range flags {
		keys := keysFor(cmd, flag)
		for _, name := range []string{flag.Name, group(flag)} {
			settings.MustBindEnv(append([]string{name}, variables(keys)...)...)
			if i := slices.IndexFunc(keys, func(key string) bool { return f.values[key] != nil }); i >= 0 {
				settings.SetDefault(name, f.values[keys[i]])
			}
			if flag.Changed {
				settings.Set(name, true)
			}
		}
	}
	origins = map[string]string{}
	for _, flag := range flags {
		// A winner's type tells its place, which must also be that of the flag's group.
		winner := settings.Get(flag.Name)
		if reflect.TypeOf(winner) != reflect.TypeOf(settings.Get(group(flag))) {
			continue
		}
		v, _ := winner.(*value)
		if text, ok := winner.(string); ok {
			names := variables(keysFor(cmd, flag))
			v = &value{[]string{text}, names[slices.IndexFunc(names, isSet)]}
			if isList(flag) && strings.HasPrefix(text, "[") && yaml.Unmarshal([]byte(text), &v.texts) != nil {
				return nil, fmt.Errorf("%s: want one value, or a list such as [a, b]", v.origin)
			}
		}
		if v != nil && !isDefault(flag, v.texts) {
			if err := v.set(flag, flag.Name); err != nil {
				return nil, err
			}
			flag.Changed, origins[flag.Name] = true, v.origin
		}
	}
	return origins, nil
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
	keys := allKeys(root)
	maps.DeleteFunc(keys, func(_ string, flag *pflag.Flag) bool { return flag == nil })
	known := append(variables(slices.Sorted(maps.Keys(keys))), also...)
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
