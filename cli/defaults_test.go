package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/internal/config"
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

// defaultsFile returns a commented config file with the default of every flag under
// root, whose flags must not have been parsed.
func defaultsFile(root *cobra.Command) string {
	var file strings.Builder
	fmt.Fprintf(&file, defaultsHeader, config.Version)
	writeDefaults(&file, root, "")
	file.WriteString(defaultsPlayers)
	writeSections(&file, root, "")
	return file.String()
}

func writeSections(file *strings.Builder, cmd *cobra.Command, indent string) {
	for _, sub := range config.Sections(cmd) {
		fmt.Fprintf(file, "\n%s# %s.\n%s%s:\n", indent, sub.Short, indent, sub.Name())
		writeDefaults(file, sub, indent+"  ")
		writeSections(file, sub, indent+"  ")
	}
}

func writeDefaults(file *strings.Builder, cmd *cobra.Command, indent string) {
	for _, flag := range config.Flags(cmd.LocalFlags()) {
		_, usage := pflag.UnquoteUsage(flag)
		for line := range strings.Lines(usage) {
			fmt.Fprintf(file, "%s# %s\n", indent, strings.TrimSpace(line))
		}
		fmt.Fprintln(file, strings.TrimRight(indent+flag.Name+": "+defaultValue(flag), " "))
	}
}

var plainScalar = regexp.MustCompile(`^(-?[\w.][\w./+-]*)?$`)

func defaultValue(flag *pflag.Flag) string {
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
