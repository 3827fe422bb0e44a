package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const defaultsHeader = `# Sentei's settings, each at its default. Keep only those that you change.
#
# A key is the name of a flag. Flags and SENTEI_* variables override this file.
# The common keys may also stand in a command's section, for that command alone.
# A key without a value sets nothing. See docs/configuration.md.

# The version of this file's format.
version: %d
`

const defaultsPlayers = `
# Presets for players, as a description or as a map, whose values may hold commas.
players:
  # quick: hand,nodes=2000
  # stockfish:
  #   cmd: stockfish
  #   option.Hash: 16
`

// Defaults returns a commented config file with the default of every flag under
// root, whose flags must not have been parsed.
func Defaults(root *cobra.Command) string {
	var file strings.Builder
	fmt.Fprintf(&file, defaultsHeader, Version)
	writeFlags(&file, root, "")
	file.WriteString(defaultsPlayers)
	writeSections(&file, root, "")
	return file.String()
}

func writeSections(file *strings.Builder, cmd *cobra.Command, indent string) {
	for _, sub := range sections(cmd) {
		fmt.Fprintf(file, "\n%s# %s.\n%s%s:\n", indent, sub.Short, indent, sub.Name())
		writeFlags(file, sub, indent+"  ")
		writeSections(file, sub, indent+"  ")
	}
}

func writeFlags(file *strings.Builder, cmd *cobra.Command, indent string) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if !configurable(flag) || flag.Hidden {
			return
		}
		_, usage := pflag.UnquoteUsage(flag)
		for line := range strings.Lines(usage) {
			fmt.Fprintf(file, "%s# %s\n", indent, strings.TrimSpace(line))
		}
		fmt.Fprintln(file, strings.TrimRight(indent+flag.Name+": "+defaultText(flag), " "))
	})
}

var plainScalar = regexp.MustCompile(`^(-?[\w.][\w./+-]*)?$`)

func defaultText(flag *pflag.Flag) string {
	quote := func(text string) string {
		if plainScalar.MatchString(text) && !strings.EqualFold(text, "null") {
			return text
		}
		return strconv.Quote(text)
	}
	list, ok := flag.Value.(pflag.SliceValue)
	if !ok {
		return quote(flag.DefValue)
	}
	var items []string
	for _, item := range list.GetSlice() {
		items = append(items, quote(item))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
