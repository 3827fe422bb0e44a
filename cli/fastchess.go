package cli

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/cli/internal/fastchess"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player"
)

// fastchessCommand is there for help. Its command lines never reach cobra: see translate.
func fastchessCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "fastchess ARGS...",
		Aliases: []string{"cutechess-cli"},
		Short:   "Play a match from a command line of fastchess or cutechess-cli",
		Long: `Takes the options of fastchess and cutechess-cli, and prints the lines that
scripts read from them. So does this program when its file has either name.
As cutechess-cli it has that runner's defaults. proto=usi plays shogi.

An option that Sentei lacks is refused by name. Flags of "sentei match", with
their two dashes, may be added; --translate prints that command and plays nothing.`,
		Example: `  sentei fastchess -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -openings file=book.epd`,
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usagef("%s must be the first word of the command line", cmd.CalledAs())
		},
		DisableFlagParsing: true,
	}
}

// translate turns another runner's command line into ours. Done means that nothing is left to run.
func (a *app) translate() (done bool, err error) {
	runner, args := fastchess.Named(a.name), a.args
	if len(args) > 0 && (args[0] == "fastchess" || args[0] == "cutechess-cli") {
		runner, args = fastchess.Named(args[0]), args[1:]
	}
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	switch {
	case runner == "":
		return false, nil
	case len(args) > 0 && args[0] == "--compliance":
		if len(args) == 1 {
			return true, usagef("--compliance needs an engine")
		}
		settings := []player.KeyValue{{Key: "cmd", Value: args[1]}, {Key: "dir", Value: "."}}
		for _, arg := range args[2:] {
			settings = append(settings, player.KeyValue{Key: "arg", Value: arg})
		}
		a.args = []string{"check", a.describePlayer(settings), "--config=" + noConfig}
		return false, nil
	case len(args) == 0 || has("-help", "--help", "-h"):
		a.args = []string{"help", "fastchess"}
		return false, nil
	case has("-version", "--version", "-v", "--v"):
		// OpenBench takes the first number for the runner's, and wants a recent one.
		_, err := fmt.Fprintf(a.stdout, "the command line of fastchess 1.8.2, in Sentei %s\n", version())
		return true, err
	}
	show := has("--translate")
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--translate" })
	setting := fastchess.Setting{Seed: rand.Uint64(), Now: time.Now(), Cores: cputime.Cores()}
	match, err := fastchess.Translate(runner, args, setting)
	if err != nil {
		return true, usageError{err}
	}
	for _, warning := range match.Warnings {
		a.warn(warning)
	}
	a.args = []string{"match"}
	for _, settings := range match.Players {
		a.args = append(a.args, a.describePlayer(settings))
	}
	if a.args = append(a.args, match.Flags...); show && len(a.translated) > 0 {
		return true, usagef("--translate: an engine has a comma in a setting, which \"%s match\" takes only from the "+
			"players section of a config file", ownName)
	} else if show {
		words := []string{ownName}
		for _, arg := range a.args {
			words = append(words, shellWord(arg))
		}
		_, err = fmt.Fprintln(a.stdout, strings.Join(words, " "))
	}
	return show, err
}

// describePlayer writes settings as a command line does, or else makes a preset of them.
func (a *app) describePlayer(settings []player.KeyValue) string {
	var parts []string
	for _, s := range settings {
		parts = append(parts, s.Key+"="+s.Value)
	}
	text := strings.Join(parts, ",")
	if strings.Count(text, ",") == len(parts)-1 && checkPlayerText(text) == nil {
		return text
	}
	name := fmt.Sprint("engine-", len(a.translated)+1)
	a.translated[name] = settings
	return name
}
