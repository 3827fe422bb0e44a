package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const listAnnotation = "sentei.list"

// addListFlag declares a flag of the form --name VALUE...: it takes every word
// up to the next flag, so that "--records *.pgn" works, and may be repeated.
// Commas are part of a value.
func addListFlag(cmd *cobra.Command, values *[]string, name, usage string) {
	cmd.Flags().StringArrayVar(values, name, nil, usage)
	cmd.Flags().Lookup(name).Annotations = map[string][]string{listAnnotation: nil}
}

// spreadLists rewrites "--list a b" as "--list a --list b".
func spreadLists(root *cobra.Command, args []string) []string {
	// Cobra reads the process's own arguments when it is given nil.
	spread := make([]string, 0, len(args))
	cmd, _, err := root.Find(args)
	if err != nil {
		return append(spread, args...)
	}
	list := ""
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			return append(spread, args[i:]...)
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			if list != "" {
				spread = append(spread, list)
			}
			spread = append(spread, arg)
			continue
		}
		list = ""
		spread = append(spread, arg)
		name, _, hasValue := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		flag := cmd.Flags().Lookup(name)
		if flag == nil || flag.NoOptDefVal != "" {
			continue
		}
		if _, ok := flag.Annotations[listAnnotation]; ok && !hasValue {
			list = arg
		}
		if !hasValue && i+1 < len(args) {
			i++
			spread = append(spread, args[i])
		}
	}
	return slices.Clip(spread)
}

// placeholder is the word in backquotes in a flag's usage, which tells what kind of
// value the flag takes: a file, a folder, a player.
func placeholder(flag *pflag.Flag) string {
	word, _ := pflag.UnquoteUsage(flag)
	return word
}

// flagValues returns the values of the flags with any of the placeholders, other
// than outputs.
func flagValues(cmd *cobra.Command, placeholders ...string) (values []string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && slices.Contains(placeholders, placeholder(flag)) &&
			!slices.Contains(outputFlags, flag.Name) {
			values = append(values, valuesOf(flag)...)
		}
	})
	return values
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
